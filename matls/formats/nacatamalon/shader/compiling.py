"""Has the body compiled, and tells the compiler's faults in terms of the user's own file."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from matls.core.findings import ERROR, WARNING, Finding, Fix, Related, TextEdit, change_to
from matls.core.spelling import did_you_mean
from matls.core.text import Span, listed, quoted, shortened
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.examples import effect, rule, shader
from matls.formats.nacatamalon.shader import dropped, hooks, names
from matls.formats.nacatamalon.shader.module import Module, declarations_for, module_for
from matls.formats.nacatamalon.shader.preambles import PREAMBLES
from matls.formats.nacatamalon.shader.source import Half, Source
from matls.syntax.rules import NOT_CHECKED
from matls.syntax.wgsl.words import LETTER
from matls.workspace import Pending

if TYPE_CHECKING:
    from matls.syntax.wgsl.compiler import Message

# Long enough for a usual shader, so that its findings come in one go.
_TIMEOUT = 0.05
_NO_MOD = "WGSL has no mod: write x - y * floor(x / y), or x % y, which keeps the sign of x"
# Hints for what people write out of habit: the compiler's words, the text there, the hint.
_HABITS = (
    ("invalid character", rb"\?", "WGSL has no ?: operator; use select(ifFalse, ifTrue, test)"),
    ("invalid character", rb"#", "WGSL has no # lines"),
    ("invalid character", rb"\xc2\xa0", "it is a no-break space; type a plain one"),
    ("expected '=' for assignment", rb"\w", 'a variable is declared as "let name = value;"'),
    ("extension enabled", rb"", "the engine enables no extension"),
    ("uniform control flow", rb"", "call it before any branch or loop that depends on the pixel"),
)

WGSL_ERROR = rule(
    "wgsl-error",
    ERROR,
    """The WGSL does not compile, so the engine logs it and draws its built-in look. The verdict is
    that of Tint, the compiler in Chrome. It stops at the first fault, so mending one may show the
    next.""",
    bad=shader(effect("color.rgb")),
    good=shader(effect("vec4f(color.rgb, 1.0)")),
)
WGSL_WARNING = rule(
    "wgsl-warning",
    WARNING,
    "The WGSL compiles, but the compiler warns of something, such as code that can never run.",
    bad=shader(effect("color * 0.5", before="return color;")),
    good=shader(effect("color * 0.5")),
)
UNKNOWN_NAME = rule(
    "unknown-name",
    ERROR,
    """Neither the file, WGSL nor the engine declares this name. What the engine declares depends on
    the family: `localUv` is for sprites, `FragContext` for models, `sampleHistory` for post
    effects, which have no maps.""",
    bad=shader(effect("sampleHistory(uv)")),
    good=shader("// @shader post", effect("sampleHistory(uv)")),
)
HOOK_SIGNATURE = rule(
    "hook-signature",
    ERROR,
    """The engine calls each hook with fixed types, which depend on the family. The parameters'
    names are free.""",
    bad=shader("// @shader mesh3d", effect()),
    good=shader("// @shader sprite2d", effect()),
)


def compile_faults(source: Source, leftovers: Sequence[dropped.Dropped]) -> list[Finding]:
    from matls.core.workers import Failure
    from matls.syntax.wgsl.compiler import compile_module

    if not source.wgsl.first_fn:
        hook = next(iter(source.wgsl.hooks.values()))
        wanted = PREAMBLES[source.family].hooks[hook.name].signature
        message = (
            f'this is not WGSL, where the hook is {quoted(wanted)}; GLSL goes below "// @glsl"'
        )
        if source.is_inline:
            message = f"this is not WGSL, where the hook is {quoted(wanted)}"
        return [Finding(WGSL_ERROR, Span(hook.span.start, hook.name_span.end), message)]
    module, file = module_for(source), source.file
    # Tint would take a NUL for the end of the text; browsers refuse it.
    if (nul := module.code.find(b"\0") - module.offset) >= 0:
        return [Finding(WGSL_ERROR, Span(nul, nul + 1), "WGSL cannot contain a NUL character")]
    # A keystroke waits for one compile at most, and in a scene for none.
    timeout = 0 if source.is_inline or source.added else _TIMEOUT
    reads = [] if source.is_inline else [file.path]
    answer = file.workspace.slow(compile_module, module.code, reads=reads, timeout=timeout)
    if isinstance(answer, Pending):
        return []
    if isinstance(answer, Failure):
        return [Finding(NOT_CHECKED, None, f"not checked: the shader compiler {answer.reason}")]
    return list(_Translator(source, module, leftovers).findings(answer))


class _Translator:
    def __init__(
        self, source: Source, module: Module, leftovers: Sequence[dropped.Dropped]
    ) -> None:
        self._source = source
        self._module = module
        self._leftovers = leftovers

    def findings(self, messages: Sequence[Message]) -> Iterator[Finding]:
        """Errors after the first are mostly its echoes."""
        for index, message in enumerate(messages):
            if message.severity == "warning" and (span := self._place(message)):
                yield Finding(WGSL_WARNING, span, _first_line(message))
            elif message.severity == "error":
                notes = takewhile(lambda each: each.severity == "info", messages[index + 1 :])
                yield self._error(message, list(notes))
                return

    def _place(self, message: Message) -> Span | None:
        """The smallest fitting span of the user's file; None for a place in the stubs."""
        half = self._source.wgsl
        start, end = (min(each - self._module.offset, len(half.text)) for each in message.span)
        if start < 0:
            return None
        function = half.function_at(start)
        if function and function.span.start == start:
            return function.name_span
        if start == len(half.text):
            return _last_token(half.text, start)
        if start == end:
            token = re.compile(rb"(?s)%b++|." % LETTER).match(half.text, start)
            end = token.end() if token else end
        return Span(start, end)

    def _error(self, error: Message, notes: list[Message]) -> Finding:
        span, text = self._place(error), _first_line(error)
        placed = [(note, place) for note in notes if (place := self._place(note))]
        if span is None:
            return self._in_stub(error, placed)
        if unresolved := re.match(r"unresolved (?:value|type|call target) '(.*?)'", text):
            return self._unresolved(unresolved[1], span)
        if member := re.fullmatch(r"struct member (.*) not found", text):
            return self._no_member(member[1], span)
        if text.startswith("expected ';'"):
            return self._no_semicolon(text, span)
        for words, written, hint in _HABITS:
            if words in text and re.compile(written).match(self._source.text, span.start):
                text += f"; {hint}"
        related = [Related(_first_line(note), place) for note, place in placed[:5] if place != span]
        return Finding(WGSL_ERROR, span, text + _overloads(error), related=related)

    def _in_stub(self, error: Message, notes: list[tuple[Message, Span]]) -> Finding:
        source, text = self._source, _first_line(error)
        if notes:
            span = notes[0][1]
            name = quoted(source.shown(span).partition("(")[0])
            if "uniform control flow" in text:
                text = f"{name} cannot be called in a branch or loop that depends on the pixel"
            elif text.startswith("cyclic"):
                text = f"{name} is the engine's entry point, and cannot be called"
            return Finding(WGSL_ERROR, span, text)
        for name, entry in self._module.entries.items():
            if entry.start <= error.span.start < entry.end:
                return wrong_signature(source, source.wgsl, name)
        return Finding(WGSL_ERROR, next(iter(source.wgsl.hooks.values())).name_span, text)

    def _unresolved(self, name: str, span: Span) -> Finding:
        from matls.syntax.wgsl import library

        source = self._source
        span = Span(span.start, min(span.end, span.start + len(name.encode())))
        if item := next((each for each in self._leftovers if each.name == name), None):
            return dropped.use_of(source, item, span, self._leftovers)
        if finding := _elsewhere(source, name, span):
            return finding
        if name == "mod":
            return Finding(UNKNOWN_NAME, span, _NO_MOD)
        function = source.wgsl.function_at(span.start)
        known = [
            *library.FUNCTIONS,
            *library.TYPES,
            *(name for name, each in declarations_for(source).items() if each.doc),
            *(each.name for each in source.wgsl.helpers[:50]),
            *(source.wgsl.scopes(function).visible_at(span.start) if function else ()),
        ]
        return undeclared(source, name, span, known, library.FOREIGN.get(name))

    def _no_member(self, name: str, access: Span) -> Finding:
        from matls.formats.nacatamalon.shader.context import Context

        source = self._source
        span = Span(access.end - len(name.encode()), access.end)
        owner = Context(source, span.start).owner_of_member(span.start)
        if owner is None or not owner.parts:
            return Finding(UNKNOWN_NAME, span, f"this value has no member {quoted(name)}")
        if owner.name == "MaterialUniforms":
            return names.undeclared_knob(source, name, span)
        message = f"{owner.name} has no {quoted(name)}; it has {listed(owner.parts, 'and')}"
        guess = source.file.nearest(name, owner.parts)
        return _with_guess(Finding(UNKNOWN_NAME, span, message), span, guess)

    def _no_semicolon(self, text: str, next_token: Span) -> Finding:
        """The compiler points at what follows, which is often on the next line."""
        code = self._source.wgsl.code
        last = _last_token(code, next_token.start)
        if not re.search(rb"[\n}]", code[last.end : next_token.start + 1]):
            return Finding(WGSL_ERROR, next_token, text)
        fix = Fix('Add ";"', TextEdit(Span(last.end, last.end), ";"))
        return Finding(WGSL_ERROR, last, text, fixes=[fix])


def _last_token(text: bytes, before: int) -> Span:
    end = len(text[:before].rstrip())
    token = re.search(rb"(?s)(?:%b++|.)\Z" % LETTER, text[max(end - 80, 0) : end])
    return Span(end - len(token[0] if token else b""), end)


def _first_line(message: Message) -> str:
    return shortened(message.text.partition("\n")[0])


def _overloads(error: Message) -> str:
    """The forms of a built-in function, if they are few."""
    forms = re.findall(r"(?m)^ • '(.*?) -> ", error.text)
    if not error.text.startswith("no matching call") or not 0 < len(forms) <= 3:
        return ""
    return "; want " + listed(re.sub(r" *[✓✗] *", "", form) for form in forms)


def _with_guess(finding: Finding, span: Span, guess: str | None) -> Finding:
    finding.message += did_you_mean(guess)
    if guess:
        finding.fixes = [change_to(guess, span)]
    return finding


def undeclared(
    source: Source, name: str, span: Span, known: Collection[str], habit: str | None = None
) -> Finding:
    """`habit` is the language's word for a name that comes from another."""
    guess = f"mu.{name}" if name in source.members else habit or source.file.nearest(name, known)
    return _with_guess(Finding(UNKNOWN_NAME, span, f"{quoted(name)} is not declared"), span, guess)


def wrong_signature(source: Source, half: Half, name: str) -> Finding:
    function, hook = half.hooks[name], PREAMBLES[source.family].hooks[name]
    heading = half.code[function.span.start : function.body].rstrip()
    span = Span(function.span.start, function.span.start + len(heading))
    wanted = hook.glsl if half is source.glsl else hook.signature
    message = f"{hooks.family_phrase(source)}, so this hook must be {quoted(wanted)}"
    # The body may still use the old parameters.
    fix = Fix("Write that signature", TextEdit(span, wanted), on_request=True)
    return Finding(HOOK_SIGNATURE, span, message, fixes=[fix])


def _elsewhere(source: Source, name: str, span: Span) -> Finding | None:
    """For a name that the engine declares, but not for this file."""
    if reader := re.fullmatch(r"(sampleMap(?:Scaled)?_)(.*)", name):
        if source.family == "post":
            return Finding(UNKNOWN_NAME, span, "post effects have no maps, and so no map readers")
        if not re.fullmatch(knobs.MAP_NAME, reader[2]):
            tidy = knobs.tidy_map_name(reader[2])
            finding = Finding(UNKNOWN_NAME, span, knobs.MAP_NAME_RULE)
            return _with_guess(finding, span, tidy and reader[1] + tidy)
    families = [
        family
        for family, preamble in PREAMBLES.items()
        if name in preamble.declarations and preamble.declarations[name].doc
    ]
    if families:
        message = (
            f"{quoted(name)} exists only in {listed(families, 'and')} shaders,"
            f" and {hooks.family_phrase(source)}"
        )
        return Finding(UNKNOWN_NAME, span, message, fixes=[hooks.set_family(source, families[0])])
    if source.glsl and name in source.glsl.by_name:
        return Finding(UNKNOWN_NAME, span, f"{quoted(name)} is declared only in the GLSL half")
    return None
