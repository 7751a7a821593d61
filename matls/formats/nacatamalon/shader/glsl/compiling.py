"""Has each stage compiled, and tells the compiler's faults in terms of the user's own code."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from matls.core.findings import ERROR, INFO, Finding, Unverified
from matls.core.text import Span, quoted
from matls.core.workers import Failure
from matls.formats.nacatamalon.examples import GLSL_EFFECT, halves, rule
from matls.formats.nacatamalon.shader import compiling, dropped, names
from matls.formats.nacatamalon.shader.glsl import preambles, wording
from matls.formats.nacatamalon.shader.glsl.stages import Stage
from matls.formats.nacatamalon.shader.source import HOOKS, Half, Source
from matls.syntax.glsl import library, webgl
from matls.syntax.glsl.compiler import PROGRAM, Fault, compile_stage, find_program
from matls.syntax.rules import NOT_CHECKED
from matls.workspace import Pending

_REMEDY = (
    f"install {PROGRAM} to have the GLSL half compiled (it is in Debian's glslang-tools,"
    " Homebrew's glslang and the Vulkan SDK)"
)
_STRUCTS = ("FragContext", "VertContext", "LightItem", "View", "Lamp2d", "Lighting2d")

GLSL_ERROR = rule(
    "glsl-error",
    ERROR,
    """The GLSL does not compile, so on WebGL2 the engine logs it and draws its built-in look. Only
    the first fault of each stage is shown. This needs the program `glslangValidator`: without it
    the finding is advice, and the summary counts what was not compiled.""",
    bad=halves(GLSL_EFFECT.replace("color;", "color * 2;")),
    good=halves(GLSL_EFFECT.replace("color;", "color * 2.0;")),
)


def glsl_faults(source: Source, half: Half, leftovers: Sequence[dropped.Dropped]) -> list[Finding]:
    program, certain = find_program(), list(names.glsl_faults(source))
    if program is None:
        message = f"this GLSL was not compiled: {_REMEDY}"
        unverified = Unverified("GLSL shader", _REMEDY)
        advice = Finding(GLSL_ERROR, half.marker, message, severity=INFO, unverified=unverified)
        return [*certain, advice]
    if half.first_fn:
        certain[0].severity = ERROR
        return certain[:1]
    translators = (_Translator(source, half, hook, leftovers) for hook in half.hooks)
    return [finding for each in translators for finding in each.findings(program)]


class _Translator:
    def __init__(
        self, source: Source, half: Half, hook: str, leftovers: Sequence[dropped.Dropped]
    ) -> None:
        self._source = source
        self._half = half
        self._stage = Stage(source, half, hook)
        self._leftovers = leftovers

    def findings(self, program: str) -> Iterator[Finding]:
        stage = self._stage
        if refused := next(self._refused(), None):
            yield Finding(GLSL_ERROR, *refused)
            return
        # With no timeout, as starting a program takes longer than a keystroke may.
        answer = self._source.file.workspace.slow(compile_stage, program, stage.name, stage.code)
        if isinstance(answer, Failure):
            message = f"not checked: the GLSL compiler {answer.reason}"
            yield Finding(NOT_CHECKED, self._half.marker, message)
        elif answer and not isinstance(answer, Pending):
            token, text = webgl.undisguised(answer.token), webgl.undisguised(answer.text)
            yield from filter(None, [self._error(answer._replace(token=token, text=text))])

    def _refused(self) -> Iterator[tuple[Span, str]]:
        for (start, _), text in zip(self._stage.parts, self._stage.texts, strict=True):
            faults = list(webgl.missed_faults(text, _STRUCTS))
            if include := webgl.inclusion(text):
                faults.append((include, "WebGL has no #include"))
            if (nul := text.find(b"\0")) >= 0:
                faults.append((Span(nul, nul + 1), "GLSL cannot contain a NUL character"))
            yield from ((Span(start + a, start + b), message) for (a, b), message in faults)

    def _error(self, fault: Fault) -> Finding | None:
        line = self._stage.line_of(fault)
        if line is None:
            return self._in_stub(fault)
        is_member = fault.text.startswith("no such field") and "'mu'" in fault.text
        span = self._token_in(line, fault.token, after=rb"\.\s*+" * is_member)
        if is_member:
            # The other compiler speaks for the names that the WGSL reads too.
            is_told = fault.token in self._source.wgsl.knobs_read
            return None if is_told else names.undeclared_knob(self._source, fault.token, span)
        if fault.text.startswith(("undeclared identifier", "no matching overloaded")):
            return self._unresolved(fault.token, span)
        words = re.findall(r"\w+", self._source.shown(line))
        if fault.text.startswith("syntax error"):
            # To glslang a type that it does not know is a name out of place.
            for word in filter(self._is_unknown_type, words):
                return self._unresolved(word, self._token_in(line, word))
        return Finding(GLSL_ERROR, span, wording.plain(fault.token, fault.text))

    def _token_in(self, line: Span, token: str, after: bytes = b"") -> Span:
        """The compiler gives no column, so this is the whole line unless the token tells."""
        is_word = token.isidentifier()
        pattern = (rb"%b\b(%b)\b" if is_word else b"%b(%b)") % (after, re.escape(token.encode()))
        found = list(re.compile(pattern).finditer(self._half.code, *line)) if token else []
        return Span(*found[0].span(1)) if found and (is_word or len(found) == 1) else line

    def _in_stub(self, fault: Fault) -> Finding:
        half, hook = self._half, self._half.hooks[self._stage.hook]
        function = half.by_name.get(fault.token, hook)
        if fault.part == 0 or function is not hook:
            return Finding(GLSL_ERROR, function.name_span, wording.plain(fault.token, fault.text))
        if fault.text.startswith("syntax error"):
            return Finding(GLSL_ERROR, hook.name_span, 'the code ends too soon; is a "}" missing?')
        if fault.token not in (hook.name, "=", "assign"):
            return Finding(GLSL_ERROR, hook.name_span, wording.plain(fault.token, fault.text))
        return compiling.wrong_signature(self._source, half, hook.name)

    def _has(self, name: str, hook: str) -> bool:
        family = self._source.family
        is_stage = hook == "effect" or family == "mesh3d"
        is_built_in = hook == "effect" or name not in library.FRAGMENT_ONLY
        return is_stage and (
            name in preambles.fixed_names(family, hook)
            or (name in library.FUNCTIONS and is_built_in)
        )

    def _is_unknown_type(self, word: str) -> bool:
        is_dropped = any(each.name == word for each in self._leftovers)
        is_elsewhere = word in _STRUCTS and any(self._has(word, hook) for hook in HOOKS)
        return is_dropped or (is_elsewhere and not self._has(word, self._stage.hook))

    def _unresolved(self, name: str, span: Span) -> Finding:
        source, half, hook = self._source, self._half, self._stage.hook
        if item := next((each for each in self._leftovers if each.name == name), None):
            return dropped.use_of(source, item, span, self._leftovers)
        helper, around = half.by_name.get(name), half.function_at(span.start)
        is_in_helper = around is not None and around.name not in HOOKS
        if helper and helper.span.start > span.start and (is_in_helper or source.is_inline):
            message = f"{quoted(name)} is declared further down; move it above this function"
        elif helper or self._has(name, hook) or self._is_map_reader(name):
            message = f"{quoted(name)} does not take values of these types"
            message += "; in GLSL 2 is an int, 2u a uint and 2.0 a float"
        elif any(self._has(name, other) for other in HOOKS):
            message = (
                f"the {'vertex' if hook == 'vertex' else 'colour'} stage has no {quoted(name)}"
            )
            if is_in_helper and len(half.hooks) > 1 and not source.is_inline:
                message += ", and the engine copies this function into both; write it in the hook"
        else:
            known = [*library.FUNCTIONS, *preambles.fixed_names(source.family, hook)]
            return compiling.undeclared(source, name, span, [*known, *sorted(half.words - {name})])
        return Finding(GLSL_ERROR, span, message)

    def _is_map_reader(self, name: str) -> bool:
        return name.startswith("sampleMap") and name.partition("_")[2] in self._source.maps
