"""The names in a text shader, for definition, references and rename."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator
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

# Only a function that has this can declare a `mu` of its own.
_BARE_MU = re.compile(rb"mu\b(?!\.)")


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
    uses = _uses_in(source, source.wgsl.functions)
    return [*_knob_mentions(source), *_code_mentions(source, uses)]


def mentions_near(source: Source, offset: int) -> list[Mention]:
    """Parses only the functions that can have the name at `offset`."""
    uses: list[tuple[Function, Use]] = []
    around = source.wgsl.function_at(offset)
    for function, here in _uses_in(source, [around] if around else []):
        if here.span.touches(offset):
            functions = [function] if here.local else _functions_with(source, here.span)
            uses = [each for each in _uses_in(source, functions) if each[1].name == here.name]
    return [*_knob_mentions(source), *_code_mentions(source, uses)]


def _functions_with(source: Source, name: Span) -> list[Function]:
    code = source.wgsl.code
    word = code[slice(*name)]
    return [each for each in source.wgsl.functions if code.find(word, *each.span) >= 0]


def _uses_in(source: Source, functions: Iterable[Function]) -> Iterator[tuple[Function, Use]]:
    return ((each, use) for each in functions for use in source.wgsl.scopes(each).uses())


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
        if _BARE_MU.search(source.wgsl.code, *function.span)
        and any(each.name == "mu" for each in source.wgsl.scopes(function).locals)
        for use in source.wgsl.scopes(function).uses()
        if use.local
    }
    for read in (read for half in source.halves for read in half.knob_reads()):
        if read.start() not in shadowed:
            yield read[1].decode(errors="replace"), Span(*read.span(1))


def _code_mentions(source: Source, uses: Iterable[tuple[Function, Use]]) -> Iterator[Mention]:
    engine_names = declarations_for(source)
    symbols: dict[Local | str, _Symbol | None] = {}
    for function, use in uses:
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
    is_used = any(use.name == name for _, use in _uses_in(source, functions))
    return name_fault(name) or (f"{quoted(name)} is already in use there" if is_used else None)
