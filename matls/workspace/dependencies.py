"""Who read what."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable


class DependencyGraph:
    """`first_read` and `last_read` are told when a key gains its first reader or loses its last."""

    def __init__(
        self, first_read: Callable[[Hashable], None], last_read: Callable[[Hashable], None]
    ) -> None:
        self._first_read = first_read
        self._last_read = last_read
        self._reads: dict[Hashable, tuple[Hashable, ...]] = {}
        self._readers: dict[Hashable, dict[Hashable, None]] = {}

    def readers(self, key: Hashable) -> Iterable[Hashable]:
        return self._readers.get(key, ())

    def record(self, reader: Hashable, keys: set[Hashable]) -> None:
        """Replace what `reader` depends on. With no keys it is forgotten."""
        old = self._reads.pop(reader, ())
        if keys:
            self._reads[reader] = tuple(keys)
        for key in keys:
            if key not in self._readers:
                self._readers[key] = {}
                self._first_read(key)
            self._readers[key][reader] = None
        for key in old:
            if key not in keys:
                del self._readers[key][reader]
                if not self._readers[key]:
                    del self._readers[key]
                    self._last_read(key)
