"""What an empty file is offered: the keys that its schema requires, and the schema's examples."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import count

from matls.core.answers import as_snippet
from matls.schema.reader import SchemaReader
from matls.syntax.json import literal
from matls.syntax.values import Value, is_number

_DEEPEST = 4
_MOST_EXAMPLES = 5


def starters(name: str, reader: SchemaReader, schema: Value) -> dict[str, str]:
    found = {f"{name} file": _snippet(reader, schema, count(1), 0) + "\n"}
    examples = reader.keywords(schema).get("examples")
    for number, each in enumerate(examples[:_MOST_EXAMPLES] if type(examples) is list else (), 1):
        found[f"{name} example {number}"] = as_snippet(json.dumps(each, indent=2)) + "\n"
    return found


def _snippet(reader: SchemaReader, schema: Value, stops: Iterator[int], depth: int) -> str:
    keywords = reader.keywords(schema)
    branches = keywords.get("oneOf") or keywords.get("anyOf")
    if type(branches) is list:
        keywords = reader.keywords({"allOf": [schema, branches[0]]})
    known, shape = keywords.get("properties"), reader.shape(schema)
    if type(shape.blank) is dict or (not depth and shape.blank is None):
        keys = [key for key in keywords.get("required", ()) if type(key) is str]
        members = [
            f"{as_snippet(literal(key))}: {_snippet(reader, inner, stops, depth + 1)}"
            for key in (dict.fromkeys(keys) if depth < _DEEPEST else ())
            for inner in [known.get(key) if type(known) is dict else None]
        ]
        indent = "\n" + "  " * depth
        body = f",{indent}  ".join(members)
        return f"{{{indent}  {body}{indent}}}" if members else f"{{${next(stops)}}}"
    choices = keywords.get("enum")
    samples = reader.samples({"properties": {"": keywords}}, "")
    samples += choices if type(choices) is list else ()
    lowest = keywords.get("minimum")
    value = samples[0] if samples else lowest if is_number(lowest) else shape.blank
    text = literal("" if value is None and not samples else value)
    if "const" in keywords or "}" in text or "\\" in text or "$" in text:
        return as_snippet(text)
    if text[0] in '"[':
        return f"{text[0]}${{{next(stops)}:{text[1:-1]}}}{text[-1]}"
    return f"${{{next(stops)}:{text}}}"
