"""Definitions, references and links."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from matls.check.checker import Checker
from matls.core.findings import Place
from matls.core.text import Span
from matls.formats.base import Kind
from matls.formats.base.keyed import KeyedKind
from matls.workspace.file import File
from matls.workspace.names import Mention, Namespace, Target


class Location(NamedTuple):
    path: str
    span: Span


class Symbol(NamedTuple):
    """A thing with a name, and the file from which its namespace sees it."""

    file: File
    namespace: Namespace
    name: str
    target: Target


def mention_at(file: File, kind: Kind, offset: int) -> Mention | None:
    return _mention_among(kind.mentions_near(file, offset), file, offset)


def _mention_among(mentions: Iterable[Mention], file: File, offset: int) -> Mention | None:
    """On a name's quotes counts as on the name."""
    near = [each for each in mentions if each.span.start - 1 <= offset <= each.span.end + 1]
    quoted = (each for each in near if file.read()[each.span.end : each.span.end + 1] == b'"')
    return next((each for each in near if each.span.touches(offset)), next(quoted, None))


def symbol_at(file: File, kind: Kind, offset: int) -> tuple[Symbol, Span] | None:
    return _symbol_of(file, mention_at(file, kind, offset))


def _symbol_of(file: File, mention: Mention | None) -> tuple[Symbol, Span] | None:
    target = mention and mention.namespace.find(file, mention.name)
    if mention is None or target is None:
        return None
    return Symbol(file, mention.namespace, mention.name, target), mention.span


def symbols_of_file(checker: Checker, path: str) -> Iterator[Symbol]:
    """What a file is to the files that refer to it."""
    for file, namespace, name in checker.names_of(path):
        if namespace.find(file, name) == Target(path):
            yield Symbol(file, namespace, name, Target(path))


def locate(checker: Checker, target: Target) -> Location:
    if target.inside is None or isinstance(target.inside, Span):
        return Location(target.path, target.inside or Span(0, 0))
    opened = checker.open(target.path)
    if opened is None or not isinstance(opened[1], KeyedKind):
        return Location(target.path, Span(0, 0))
    document, _ = opened[1].parse(opened[0])
    span = document.span_of(Place(target.inside, target.on_key))
    return Location(target.path, document.inside_quotes(span))


def users_of(symbol: Symbol) -> list[str]:
    """The files that may mention it, the one that defines it first."""
    users = symbol.namespace.users(symbol.file, symbol.name) or ()
    defining = [] if symbol.target.inside is None else [symbol.target.path]
    return list(dict.fromkeys([*defining, symbol.file.path, *users]))


class Mentions:
    """The names in one file, or `some` of them, by what they stand for."""

    def __init__(self, file: File, kind: Kind, some: Sequence[Mention] | None = None) -> None:
        self.file = file
        self.kind = kind
        self.all = list(kind.mentions(file) if some is None else some)
        self._by_noun: dict[str, dict[Hashable, list[Mention]]] = {}

    def _table(self, noun: str) -> dict[Hashable, list[Mention]]:
        if noun not in self._by_noun:
            table = self._by_noun[noun] = {}
            for each in self.all:
                if each.namespace.noun == noun:
                    identity = each.namespace.identity(self.file, each.name)
                    key = (None, each.name) if identity is None else identity
                    table.setdefault(key, []).append(each)
        return self._by_noun[noun]

    def of(self, symbol: Symbol) -> list[Mention]:
        """Those that stand for the symbol, or would if its file were still there."""
        table = self._table(symbol.namespace.noun)
        found = table.get(symbol.namespace.identity(symbol.file, symbol.name) or symbol.target, [])
        orphans = table.get((None, symbol.name), []) if symbol.target.inside is None else []
        return sorted([*found, *orphans], key=lambda each: each.span)


def references(
    checker: Checker, file: File, kind: Kind, offset: int, *, with_definition: bool
) -> list[Location]:
    """Away from any name, those to the file itself."""
    found = symbol_at(file, kind, offset)
    if found is None and mention_at(file, kind, offset):
        return []
    locations = []
    for symbol in [found[0]] if found else symbols_of_file(checker, file.path):
        if with_definition:
            locations.append(locate(checker, symbol.target))
        locations += [
            Location(path, mention.span)
            for path in users_of(symbol)
            if (opened := checker.open(path, even_excluded=True))
            for mention in Mentions(*opened).of(symbol)
            if with_definition or not mention.defines
        ]
    return list(dict.fromkeys(locations))


def links(file: File, kind: Kind) -> list[tuple[Span, str]]:
    """The names that stand for whole files, with those files."""
    return [
        (mention.span, target.path)
        for mention in kind.mentions(file)
        if (target := mention.namespace.find(file, mention.name)) and target.inside is None
    ]


def occurrences(file: File, kind: Kind, offset: int) -> list[Mention]:
    """Each place in this file that has the name under the cursor."""
    near = kind.mentions_near(file, offset)
    here = _mention_among(near, file, offset)
    if found := _symbol_of(file, here):
        return Mentions(file, kind, near).of(found[0])
    return [each for each in near if each[1:3] == here[1:3]] if here else []
