"""The names that GLSL ES 3.00 refuses, as WebGL 2 reads it, beyond those that WGSL refuses."""

from __future__ import annotations

import re

_WORDS = (
    "in|out|inout|uniform|flat|centroid|invariant|input|output|sample|half|fixed|long|short|double"
    "|unsigned|superp|void|bool|int|uint|float|atomic_uint"
)
_TYPES = (
    r"[biudhf]?vec[234]|mat[234](?:x[234])?"
    r"|[iu]?(?:sampler|image)(?:[123]D|Cube|[12]DArray|Buffer)"
    r"|[iu]?sampler(?:2DRect|2DMS|2DMSArray)|sampler3DRect"
    r"|(?:sampler|image)(?:[12]D|[12]DArray)Shadow|sampler(?:Cube|2DRect)Shadow"
)


def name_fault(name: str) -> str | None:
    if re.fullmatch(f"{_WORDS}|{_TYPES}", name):
        return "GLSL, which the engine uses on WebGL2, keeps this word for itself"
    if "__" in name or name.startswith(("gl_", "webgl_", "_webgl_")):
        return 'GLSL keeps the names that hold "__", or start with "gl_" or "webgl_", for itself'
    return None
