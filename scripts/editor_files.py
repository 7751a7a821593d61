"""The editors' lists of files, from the table of engines."""

from __future__ import annotations

import json

from matls.config import CONFIG_NAME
from matls.formats import DECLARED_LANGUAGE, FILE_TYPES, TABLE, FileType

_NOTICE = "Generated from the table of engines by `python -m scripts.generate_docs`."


def lists() -> dict[str, list[str]]:
    types = [each for each in FILE_TYPES if each.ending]
    types.append(FileType(CONFIG_NAME, is_supporting=True))
    edited = [each for each in types if each.is_edited]
    languages = list(dict.fromkeys(each.language for each in types if each.language))
    markers = [row.marker for row in TABLE if row.marker and "/" not in row.marker]
    return {
        "languages": [*languages, DECLARED_LANGUAGE],
        "main": [each.ending for each in edited if not each.is_supporting],
        "supporting": [each.ending for each in edited if each.is_supporting],
        "signs": [each.ending for each in types if each.is_sign],
        "markers": [*markers, CONFIG_NAME],
    }


def typescript() -> str:
    lines = (f"export const {key} = {json.dumps(items)};\n" for key, items in lists().items())
    return f"// {_NOTICE}\n" + "".join(lines)


def lua() -> str:
    lines = (f"  {key} = {{ {', '.join(map(repr, items))} }},\n" for key, items in lists().items())
    return f"-- {_NOTICE}\nreturn {{\n{''.join(lines)}}}\n"
