"""The settings in force for a file. `matls.config` reads them from `matlint.toml`."""

import math
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar, cast

from matls.core.findings import INFO, WARNING, Fix, Rule, Severity
from matls.core.text import Span

T = TypeVar("T")
PathTest = Callable[[str], bool]
_OUR_OWN = (os.sep + "matlint.toml", os.sep + "matlint-baseline.json")


class Option(ABC, Generic[T]):
    """A setting of one format, in that format's table of `matlint.toml`."""

    def __init__(self, name: str, default: T, doc: str) -> None:
        self.name = name
        self.default = default
        self.doc = doc

    @abstractmethod
    def parse(self, value: object, base: str) -> T:
        """Raises ValueError, with what it must be. `base` is the folder of the `matlint.toml`."""


class NumberOption(Option[float]):
    def __init__(self, name: str, default: float, doc: str, *, at_least: float = 0) -> None:
        super().__init__(name, default, doc)
        self._at_least = at_least

    def parse(self, value: object, base: str) -> float:
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if not is_number or not self._at_least <= cast(float, value) < math.inf:
            raise ValueError(f"a number, at least {self._at_least:g}")
        return cast(float, value)


class FolderOption(Option[str | None]):
    def parse(self, value: object, base: str) -> str:
        if not isinstance(value, str) or not value:
            raise ValueError("the path of a folder, in quotes")
        return os.path.normpath(os.path.join(base, os.path.expanduser(value.replace("\\", "/"))))


class ConfigFault(NamedTuple):
    path: str
    data: bytes
    span: Span
    message: str
    fixes: Sequence[Fix] = ()
    # The further faults of the same file.
    others: Sequence["ConfigFault"] = ()


ANY_KEY, ANY_ITEM = object(), object()


class FieldPath(NamedTuple):
    """Such as `layers[].color`. A step is a key, an index, `ANY_KEY` or `ANY_ITEM`."""

    text: str
    steps: tuple[object, ...]


class Declaration(NamedTuple):
    """A `[schemas.NAME]` table of the file `config`. Each reference has its path template."""

    name: str
    config: str
    lists: PathTest
    schema: str
    allows_comments: bool
    colours: tuple[FieldPath, ...]
    references: tuple[tuple[FieldPath, str], ...]


class Declarations:
    """All that one `matlint.toml` declares. It is looked up by value for each file."""

    def __init__(self, each: Iterable[Declaration] = ()) -> None:
        self._each = tuple(each)
        self._hash = hash(self._each)
        self.root = os.path.dirname(self._each[0].config) if self._each else ""
        self.sources = {path for one in self._each for path in (one.config, one.schema)}

    def __iter__(self) -> Iterator[Declaration]:
        return iter(self._each)

    def __bool__(self) -> bool:
        return bool(self._each)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Declarations) and self._each == other._each

    def listing(self, path: str) -> Declaration | None:
        """The last one whose `files` has the path."""
        for each in reversed(self._each):
            if each.lists(path):
                return None if path.endswith(_OUR_OWN) else each
        return None


def span_in_declaration(data: bytes, name: str, word: str) -> Span:
    """Where a word stands in `[schemas.NAME]`, or with no name anywhere: `tomllib` does not say."""
    header = re.search(rb"schemas\.[\"']?(%s)(?![\w-])" % re.escape(name.encode()), data)
    start = data.rfind(b"\n", 0, header.start()) + 1 if name and header else 0
    # As a whole key or value if possible, and not in a comment.
    forms = (rb"^[^#\n]*?(?<![\w.-])(%s)[\"']?\s*[]=,\n]", rb"^[^#\n]*?(%s)", b"(%s)")
    for form in forms if word else ():
        if match := re.compile(form % re.escape(word.encode()), re.M).search(data, start):
            return Span(*match.span(1))
    return Span(*header.span(1)) if name and header else Span(0, 0)


class Settings:
    """`levels` maps a code to a severity, or to None for off.

    Without `with_info`, advice is neither computed nor reported.
    """

    def __init__(
        self,
        *,
        with_info: bool = True,
        levels: Mapping[str, Severity | None] | None = None,
        selected: frozenset[str] | None = None,
        excludes: Sequence[PathTest] = (),
        ignores: Sequence[tuple[PathTest, frozenset[str]]] = (),
        formats: Sequence[tuple[PathTest, str]] = (),
        options: Mapping[Option[Any], Any] | None = None,
        declarations: Declarations | None = None,
        indent: str | None = None,
        fault: ConfigFault | None = None,
    ) -> None:
        self.fault = fault
        self.with_info = with_info
        # The command line has left rules or files out.
        self.is_narrowed = False
        # One level of indentation, if every file is to have the same.
        self.indent = indent
        self.levels = levels or {}
        self.selected = selected
        self.excludes = excludes
        self.ignores = ignores
        self.formats = formats
        self.options = options or {}
        self.declarations = declarations or Declarations()
        # With those of the configurations above, whose files may refer to the ones here.
        self.declarations_in_reach = [declarations] if declarations else []

    def severity(self, code: str, declared: Severity) -> Severity | None:
        """How a finding is reported; None if it is not."""
        if self.selected is not None and code not in self.selected:
            return None
        severity = self.levels.get(code, declared)
        return None if severity == INFO and not self.with_info else severity

    def enables(self, code: str, path: str) -> bool:
        """Whether a rule is on for a file, even if its advice is not being shown."""
        return self.severity(code, WARNING) is not None and code not in self.ignored_codes(path)

    def wants(self, rule: Rule) -> bool:
        return self.severity(rule.code, rule.severity) is not None

    def option(self, option: Option[T]) -> T:
        value: T = self.options.get(option, option.default)
        return value

    def is_excluded(self, path: str) -> bool:
        return any(matches(path) for matches in self.excludes)

    def ignored_codes(self, path: str) -> set[str]:
        return {code for matches, codes in self.ignores if matches(path) for code in codes}

    def declaration_for(self, path: str) -> Declaration | None:
        return self.declarations.listing(path)

    def forced_format(self, path: str) -> str | None:
        """The format that the last matching line of `[formats]` names, which may be "none"."""
        return next((name for matches, name in reversed(self.formats) if matches(path)), None)
