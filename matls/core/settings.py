"""The settings in force for a file. `matls.config` reads them from `matlint.toml`."""

import math
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar, cast

from matls.core.findings import INFO, WARNING, Rule, Severity
from matls.core.text import Span

T = TypeVar("T")
PathTest = Callable[[str], bool]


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

    def forced_format(self, path: str) -> str | None:
        """The format that the last matching line of `[formats]` names, which may be "none"."""
        return next((name for matches, name in reversed(self.formats) if matches(path)), None)
