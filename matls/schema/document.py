"""A schema, with what is worked out from it once."""

from __future__ import annotations

from hashlib import blake2b

from matls.schema.reader import SchemaReader
from matls.syntax.values import Value


class Schema:
    """Equal only to itself: the same text gives one object. A built-in one has no `path`."""

    def __init__(self, value: Value, path: str | None = None) -> None:
        self.value = value
        self.path = path
        self.reader = SchemaReader(value)
        self.digest = blake2b(ascii(value).encode()).digest()
