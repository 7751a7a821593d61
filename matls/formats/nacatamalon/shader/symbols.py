"""The names in a text shader, for definition, references and rename."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import partial

from matls.core.text import Span, quoted
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.knob_names import FileKnobs
from matls.formats.nacatamalon.shader import names
from matls.formats.nacatamalon.shader.module import declarations_for
from matls.formats.nacatamalon.shader.source import HOOKS, Function, Source
from matls.syntax.wgsl import library
from matls.syntax.wgsl.scopes import Local, Use
from matls.syntax.wgsl.words import name_fault
from matls.workspace.file import File
from matls.workspace.names import Mention, Namespace, Target


class _Symbol(Namespace):
    """One thing with a name. Each has a namespace to itself, since locals may share a name.

    `renaming` is why it cannot be renamed, or a function that says what is wrong with a new name.
    """

    def __init__(
        self, noun: str, name: str, span: Span, renaming: str | Callable[[str], str | None]
    ) -> None:
        self.noun = noun
        self._name = name
        self._span = span
        self._renaming = renaming

    def names(self, file: File) -> Collection[str]:
        return [self._name]

    def find(self, file: File, name: str) -> Target | None:
        return Target(file.path, self._span) if name == self._name else None

    def why_not_renamable(self, file: File, name: str) -> str | None:
        return self._renaming if isinstance(self._renaming, str) else None

    def refusal(self, file: File, name: str, new_name: str) -> str | None:
        return None if isinstance(self._renaming, str) else self._renaming(new_name)


def mentions(source: Source) -> list[Mention]:
    return [*_knob_mentions(source), *_code_mentions(source)]


def knobs_of(source: Source) -> FileKnobs:
    """One that is left for a scene to add stands where it is first read."""
    spans = {name: knob.name.span for name, knob in source.header.knobs.items()}
    for name, span in _knob_reads(source):
        if name not in source.members:
            spans.setdefault(name, span)
    path = source.file.path
    return FileKnobs(
        path, source.family, {name: Target(path, span) for name, span in spans.items()}
    )


def _knob_mentions(source: Source) -> Iterator[Mention]:
    own, provided = knobs_of(source), dict[str, _Symbol]()
    for each in source.header.declared:
        yield Mention(each.span, own, each.text, defines=True)
    for name, span in _knob_reads(source):
        if own.find(source.file, name):
            yield Mention(span, own, name)
        else:
            symbol = _Symbol("knob", name, span, "the engine provides it")
            yield Mention(span, provided.setdefault(name, symbol), name)


def _knob_reads(source: Source) -> Iterator[tuple[str, Span]]:
    shadowed = {
        use.span.start
        for function in source.wgsl.functions
        if any(each.name == "mu" for each in source.wgsl.scopes(function).locals)
        for use in source.wgsl.scopes(function).uses()
        if use.local
    }
    for read in (read for half in source.halves for read in half.knob_reads()):
        if read.start() not in shadowed:
            yield read[1].decode(errors="replace"), Span(*read.span(1))


def _code_mentions(source: Source) -> Iterator[Mention]:
    half, engine_names = source.wgsl, declarations_for(source)
    symbols: dict[Local | str, _Symbol | None] = {}
    for function in half.functions:
        for use in half.scopes(function).uses():
            key = use.local or use.name
            if key not in symbols:
                symbols[key] = _symbol(source, function, use, engine_names)
            if symbol := symbols[key]:
                defines = use.span == (use.local.span if use.local else function.name_span)
                yield Mention(use.span, symbol, use.name, defines)


def _symbol(
    source: Source, around: Function, use: Use, engine_names: Collection[str]
) -> _Symbol | None:
    """One that the file does not declare stands at its first use."""
    name = use.name
    if use.local:
        return _Symbol("variable", name, use.local.span, partial(_in_use, source, [around]))
    if function := source.wgsl.by_name.get(name):
        if name in HOOKS:
            return _Symbol(
                "hook", name, function.name_span, "the engine calls the hook by this name"
            )
        return _Symbol("function", name, function.name_span, partial(_function_refusal, source))
    if name in engine_names:
        return _Symbol("engine name", name, use.span, "the engine declares it")
    if name in library.FUNCTIONS:
        return _Symbol("built-in function", name, use.span, "it is a part of WGSL")
    return None


def _function_refusal(source: Source, name: str) -> str | None:
    if name in HOOKS:
        return f"{quoted(name)} is the name of a hook"
    for variant in names.variants_of(source):
        if name in variant.takes.split():
            return f"the engine declares {quoted(name)} {variant.where}"
    reason = names.taken_names(source).get(name) or knobs.not_ascii(name)
    return reason or _in_use(source, source.wgsl.functions, name)


def _in_use(source: Source, functions: list[Function], name: str) -> str | None:
    """A name that the code already has could capture a use, or be captured."""
    uses = (use for function in functions for use in source.wgsl.scopes(function).uses())
    is_used = any(use.name == name for use in uses)
    return name_fault(name) or (f"{quoted(name)} is already in use there" if is_used else None)
