"""Where glslang and WebGL 2 disagree: what it misses, and what it must not be shown as written.

All of these take code whose comments are blanked out.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from matls.core.text import Span, quoted
from matls.syntax.glsl import library
from matls.syntax.glsl.compiler import Stage

# Added to a name that glslang would stumble over. No code of a user's has it.
_DISGUISE = "Zq7"
_NO_CONSTANT = rb"\bconst\s++\w++[^;=(){}]*+=[^;{}]*+|"
_RESERVED = rb"\b(?:_?webgl_\w*+|(?=\w*?__)[A-Za-z_]\w*+)"
_PREDEFINED = (b"__LINE__", b"__FILE__", b"__VERSION__")
# A type, and the name that it declares.
DECLARATION = rb"\b(?!return\b|else\b)([A-Za-z_]\w*+)\s++(?=([A-Za-z_]\w*+))"
# A declared name, and the bracket that makes it an array.
_DECLARED_LENGTH = rb"\b(?!return\b|else\b)[A-Za-z_]\w*+\s++(?=([A-Za-z_]\w*+)\s*+(\[?))"
# The middle of `a ? b : c`, where it is one name or one call.
_CHOICE = rb"\?[\s(]*+([A-Za-z_]\w*+)\s*+(?:\((?:[^()]|\([^()]*+\))*+\))?[\s)]*+:"


def missed_faults(code: bytes, structs: Collection[str]) -> Iterator[tuple[Span, str]]:
    """What WebGL refuses and glslang takes. `structs` are those declared before the code."""
    macros = {*_PREDEFINED, *re.findall(rb"#[ \t]*+(?:define|ifn?def)[ \t]++(\w++)", code)}
    for name in re.finditer(_RESERVED, code):
        if name[0] not in macros:
            why = 'WebGL keeps the names that hold "__", or start with "webgl_", for itself'
            yield Span(*name.span()), f"{quoted(name[0].decode())} cannot be a name: {why}"
    for declaration in re.finditer(DECLARATION, code):
        if declaration[2] == b"samplerExternalOES":
            yield Span(*declaration.span(2)), 'WebGL keeps the word "samplerExternalOES" for itself'
    if b"?" in code:
        types = {*map(str.encode, structs), *re.findall(rb"\bstruct\s++(\w++)", code)}
        declared = re.findall(DECLARATION, code)
        others = {name for type, name in declared if type not in types}
        names = types | {name for type, name in declared if type in types} - others
        lengths = re.findall(_DECLARED_LENGTH, code)
        arrays = {name for name, mark in lengths if mark} - {e for e, mark in lengths if not mark}
        for choice in re.finditer(_CHOICE, code):
            if choice[1] in names | arrays:
                sort = "arrays" if choice[1] in arrays else "structs"
                message = f'WebGL cannot choose between {sort} with "?:"; use "if" and "else"'
                yield Span(choice.start(), choice.start() + 1), message


def inclusion(code: bytes) -> Span | None:
    """WebGL has no `#include`, and glslang would open the file that one names."""
    for line in re.finditer(rb"#(?:\\\r?\n|\\\r|[^\r\n#])*+", code):
        if re.match(rb"#\s*+include\b", re.sub(rb"\\[\r\n]++", b"", line[0])):
            return Span(line.start(), line.start() + len(line[0].rstrip()))
    return None


def disguised(code: bytes, overloaded: Collection[str]) -> bytes:
    """Renames a member `length`, a name `shared`, and overloaded built-in functions."""
    mark = _DISGUISE.encode()
    code = re.sub(rb"\blength\b(?!\s*+\()", b"length" + mark, code)
    code = re.sub(
        rb"\blayout\s*+\([^)]*+|\b(shared)\b", lambda match: match[0] + mark * bool(match[1]), code
    )
    if not overloaded:
        return code
    # A constant can call only the real one.
    call = _NO_CONSTANT + rb"(?<!\.)\b(%b)(?=\s*+\()" % "|".join(overloaded).encode()
    return re.sub(call, lambda match: match[0] + mark * bool(match[1]), code)


def forwarders(overloaded: Collection[str], stage: Stage) -> Iterator[str]:
    """The built-in forms under their disguise. Repeating one of them is an error, as in WebGL."""
    for name in overloaded:
        is_there = stage == "frag" or name not in library.FRAGMENT_ONLY
        for result, *types in library.signatures(name) if is_there else ():
            yield stub(result, name + _DISGUISE, types)


def stub(result: str, name: str, types: Collection[str]) -> str:
    parameters = ", ".join(f"{type} p{number}" for number, type in enumerate(types))
    body = "" if result == "void" else f"{result} r; return r;"
    return f"{result} {name}({parameters}) {{ {body} }}"


def undisguised(text: str) -> str:
    return text.replace(_DISGUISE, "")
