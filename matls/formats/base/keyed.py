"""Files made of keys and values: a syntax, a shape, and rules across fields."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import final

from matls.core.findings import ERROR, Finding, Place
from matls.core.settings import Settings
from matls.core.text import Span
from matls.formats.base import Kind
from matls.formats.base.checks import RuleCheck
from matls.formats.base.placing import place_finding
from matls.shapes import Check, Shape, ValueContext, ValuePolicy, walk
from matls.syntax.encoding import quoted_words
from matls.syntax.tree import UNSURE, Document, Syntax
from matls.syntax.values import UNKNOWN, Value
from matls.workspace.disk import MAX_TEXT, Unreadable
from matls.workspace.file import File
from matls.workspace.names import Mention, Namespace
from matls.workspace.uses import UNREAD

# What judges the values, and then the checks to run, each after the key that it needs.
_Plan = tuple[Check, list[tuple[str | None, RuleCheck]]]


class KeyedKind(Kind):
    """The shape judges each value, and then `checks` run in order.

    `validate` judges in place of the shape, which then serves only the editor.
    """

    is_strict = True
    largest = MAX_TEXT
    # Its findings never depend on the tree, so those of a text that parses need only be placed.
    is_judged_once = False

    def __init__(
        self,
        title: str,
        syntax: Syntax,
        shape: Shape,
        policy: ValuePolicy,
        starters: Mapping[str, str] | None = None,
        *,
        checks: Sequence[RuleCheck] = (),
        validate: Check | None = None,
    ) -> None:
        self.title = title
        self.syntax = syntax
        self.shape = shape
        self.policy = policy
        self.checks = checks
        self.lone_cr_ends_line = syntax.lone_cr_ends_line
        self._starters = starters or {}
        self._validate = validate
        self._plans: dict[Settings, _Plan] = {}

    def starters(self, file: File) -> Mapping[str, str]:
        return self._starters

    def shape_of(self, file: File) -> Shape:
        """The shape for the editor's features."""
        return self.shape

    @final
    def check(self, file: File) -> Sequence[Finding]:
        data = file.data or file.read(self.largest)
        value = self.syntax.read_quickly(data)
        if value is not UNSURE:
            found = self._judge(value, file)
            if not (found and _any_matters(found, file.settings)):
                return ()
            if self.is_judged_once:
                tree = self.syntax.parse(data)
                return [self._placed(each, tree) for each in found]
        document = file.document = self.syntax.parse(data)
        findings = list(document.faults)
        if document.root and document.trusted_until and document.root.value is not UNKNOWN:
            for finding in self._judge(document.root.value, file) or ():
                if document.intact or _stands_alone(finding, document):
                    findings.append(self._placed(finding, document))
        return findings

    def _placed(self, finding: Finding, document: Document) -> Finding:
        place_finding(finding, document, self.syntax, self.policy)
        self.refine(finding, document.data)
        return finding

    @final
    def _judge(self, value: Value, file: File) -> list[Finding] | None:
        """The findings of the shape and the rules, on a value from either route."""
        file.value = value
        validate, checks = self._plans.get(file.settings) or self._plan(file.settings)
        found = validate(value, file)
        if type(value) is dict and (file.document is None or file.document.intact):
            for key, check in checks:
                if (key is None or key in value) and not (check.needs_sound and _has_error(found)):
                    for finding in check.run(value, file):
                        found = _with(found or [], finding)
        return found and self.without_echoes(found, value)

    def without_echoes(self, found: list[Finding], value: Value) -> list[Finding]:
        """Drop the findings that only follow from another."""
        return found

    def refine(self, finding: Finding, data: bytes) -> None:
        """Improve a finding, now at its span, with what only the text shows."""

    def _plan(self, settings: Settings) -> _Plan:
        if len(self._plans) > 64:
            self._plans.clear()  # Each edit of a configuration makes new settings.
        validate = self._validate or self.policy.check_of(self.shape)
        wanted = [(each.when, each) for each in self.checks if each.is_wanted(settings)]
        self._plans[settings] = validate, wanted
        return self._plans[settings]

    def load(self, file: File) -> dict[str, Value] | None:
        """The root object as rules see it, for another file's rules; None if there is none."""
        try:
            value = file.value = self.syntax.read(file.read())
        except Unreadable:
            return None
        self.policy.check_of(self.shape)(value, file)
        return value if type(value) is dict else None

    def parse(self, file: File) -> tuple[Document, ValueContext]:
        """The tree and its root, unchecked, for the editor's features, which must not change it."""
        document = file.document = _shared_tree(self.syntax, file.read())
        file.value = document.root.value if document.root else None
        return document, ValueContext(file, file.value)

    def references(self, file: File, wanted: Callable[[Namespace], bool]) -> Iterator[str]:
        """The names that the file may refer to."""
        return (name for among, name in self.uses(file) if among is None or wanted(among))

    def uses(self, file: File) -> Iterator[tuple[Namespace | None, str]]:
        """As `references`, each with its namespace if that is known. A sound file needs no tree."""
        try:
            data = file.read()
        except Unreadable:
            yield None, UNREAD
            return
        file.value = self.syntax.read_quickly(data)
        if file.value is UNSURE:
            document = self.syntax.parse(data)
            file.value = document.root.value if document.root else None
            if not (document.intact and document.root):
                yield from ((None, word) for word in quoted_words(data))
        root = ValueContext(file, file.value)
        for shape, context, on_key in walk.names_in(
            self.shape_of(file), root, self.policy.folds_keys
        ):
            if shape.namespace and not shape.defines:
                yield shape.namespace, str(context.step) if on_key else context.value

    def mentions(self, file: File) -> Sequence[Mention]:
        document, root = self.parse(file)
        mentions = []
        for shape, context, on_key in walk.names_in(
            self.shape_of(file), root, self.policy.folds_keys
        ):
            span = document.inside_quotes(document.span_of(Place(context.route, on_key)))
            name = str(context.step) if on_key else context.value
            assert shape.namespace is not None
            mentions.append(Mention(span, shape.namespace, name, shape.defines))
        return mentions


@lru_cache(maxsize=1)
def _shared_tree(syntax: Syntax, data: bytes) -> Document:
    """After each edit an editor asks for links, colours and the outline of the same text."""
    return syntax.parse(data)


def _any_matters(found: list[Finding], settings: Settings) -> bool:
    """If none does, the text need not be parsed again for their positions."""
    return any(
        each.unverified or settings.severity(each.rule.code, each.severity) for each in found
    )


def _has_error(found: list[Finding] | None) -> bool:
    return any(each.severity == ERROR for each in found or ())


def _with(found: list[Finding], finding: Finding) -> list[Finding]:
    for route in finding.hides:
        found = [
            each
            for each in found
            if not isinstance(each.where, Place)
            or each.where.route[: len(route)] != route
            or (each.where.on_key and each.severity != ERROR)
        ]
    found.append(finding)
    return found


def _stands_alone(finding: Finding, document: Document) -> bool:
    """In a broken file, only what is said of one key or its plain value can be believed."""
    if not isinstance(finding.where, Place):
        return finding.where is None
    node = document.find(finding.where.route)
    if node is None or node.key is None or node.start == node.end:
        return False
    span: Span = document.span_of(finding.where)
    return span.end <= document.trusted_until and (finding.where.on_key or node.children is None)
