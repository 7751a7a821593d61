"""The text that completion writes for a new file, a header line or a hook."""

from __future__ import annotations

from matls.core.answers import Note, Suggestion, with_defaults
from matls.formats.nacatamalon.shader.preambles import PREAMBLES, Hook


def hook_snippet(hook: Hook, stop: int = 1) -> str:
    return f"{hook.signature} {{\n    return ${{{stop}:{hook.identity}}};\n}}"


def _starter(family: str, hook: str) -> str:
    body = hook_snippet(PREAMBLES[family].hooks[hook], 3)
    return f"// @shader {family}\n// @uniform ${{1:amount}}: f32 = ${{2:1}}\n\n{body}\n"


STARTERS = {
    "NacatamalOn sprite shader": _starter("sprite2d", "effect"),
    "NacatamalOn model shader": _starter("mesh3d", "effect"),
    "NacatamalOn model vertex shader": _starter("mesh3d", "vertex"),
    "NacatamalOn post effect": _starter("post", "effect"),
}
DIRECTIVES = {
    # A default family would be all that the list of families then matches.
    "@shader": "@shader ",
    # Type and default are one stop, so that typing over the one cannot leave the other behind.
    "@uniform": "@uniform ${1:amount}: ${2:f32 = 1}",
    "@wgsl": "@wgsl",
    "@glsl": "@glsl",
}


def suggestion(label: str, snippet: str, doc: str, filter_text: str | None = None) -> Suggestion:
    text, opens_more = with_defaults(snippet), snippet.endswith(" ")
    return Suggestion(label, text, "snippet", "", Note(doc), snippet, filter_text, opens_more)
