"""glslang's messages, in the words that people write GLSL in."""

from __future__ import annotations

import re

from matls.core.text import quoted, shortened

_QUALIFIERS = (
    r"\b(?:temp|global|const(?: \(read only\))?|uniform|in|out|inout|smooth|flat"
    r"|highp|mediump|lowp) |layout\([^)]*\) ?"
)
_PREFIXES = {"float": "", "int": "i", "uint": "u", "bool": "b"}
_WHOLE_NUMBER = "; GLSL never turns a whole number into a float, so write 2.0 for 2"
# Each is tried in turn on the text, whose types are plain by then. `{}` is the token.
_REWORDINGS = (
    (r"cannot convert from '(.*)' to '(.*)'", r"found \1, but \2 is needed here"),
    (
        r"wrong operand types.* of type '(.*)' and a right operand of type '(.*)'.*",
        r"{} cannot combine \1 with \2",
    ),
    (
        r"(?:type does not match|cannot convert return).*",
        "this is not the type that the function gives",
    ),
    (r"function does not return a value.*", 'the function needs a "return" with a value'),
    (r"function already has a body.*", "there is already a function {} with these parameters"),
    (
        r"overloaded functions must have the same.*",
        "there is already a function {} with these parameters",
    ),
    (r"function name is redeclaration.*|redefinition", "the name {} is taken"),
    (r"Reserved word.*", "GLSL keeps the word {} for itself"),
    (r"no such field.*", "this value has no member {}"),
    (r"must occur first in shader", "the engine has already written a {} line"),
    (
        r"Recursion detected",
        "{} calls itself, perhaps by way of another, which GLSL does not allow",
    ),
    (r"No function definition.*", "{} is declared, but has no body"),
    (r"not supported in this stage.*", "{} cannot be used in the vertex stage"),
    (r"unexpected token", "GLSL does not know this character"),
)
_SIGNS = {
    "SEMICOLON": ";",
    "COMMA": ",",
    "COLON": ":",
    "EQUAL": "=",
    "LEFT_PAREN": "(",
    "RIGHT_PAREN": ")",
    "LEFT_BRACE": "{",
    "RIGHT_BRACE": "}",
    "LEFT_BRACKET": "[",
    "RIGHT_BRACKET": "]",
}


def plain(token: str, text: str) -> str:
    text = re.sub(r"'([^']*)'", lambda type: f"'{_plain_type(type[1])}'", text)
    if text.startswith("syntax error"):
        return _syntax_error(text)
    for pattern, words in _REWORDINGS:
        if match := re.fullmatch(pattern, text):
            types = set(match.groups())
            is_whole = "int" in types and any(each.startswith(("float", "vec")) for each in types)
            return (
                shortened(match.expand(words)).replace("{}", quoted(token))
                + _WHOLE_NUMBER * is_whole
            )
    return shortened(f"{quoted(token)}: {text}" if token else text)


def _plain_type(type: str) -> str:
    type = re.sub(_QUALIFIERS, "", type).strip()
    if vector := re.fullmatch(r"(\d)-component vector of (float|u?int|bool)", type):
        return f"{_PREFIXES[vector[2]]}vec{vector[1]}"
    if matrix := re.fullmatch(r"(\d)X(\d) matrix of float", type):
        return f"mat{matrix[1]}" + f"x{matrix[2]}" * (matrix[1] != matrix[2])
    return "a struct" if type.startswith(("structure", "block")) else type


def _syntax_error(text: str) -> str:
    def shown(name: re.Match[str]) -> str:
        if name[0] == "IDENTIFIER" or name[0].endswith("CONSTANT"):
            return "name" if name[0] == "IDENTIFIER" else "number"
        return quoted(_SIGNS.get(name[0], name[0].lower()))

    hint = '; is a ";" missing before it?' * ("SEMICOLON" in text.partition("expecting")[2])
    text = text.removeprefix("syntax error, ").partition(", expecting")[0] if hint else text
    return re.sub(r"\b[A-Z][A-Z_0-9]+\b", shown, text.removeprefix("syntax error, ")) + hint
