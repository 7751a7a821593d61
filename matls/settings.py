"""The settings in force for a file. `config.py` reads them from `matlint.toml`."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from matls.findings import INFO, Rule, Severity
from matls.text import Span

PathTest = Callable[[str], bool]


class Option:
    """A number that tunes one format, set in that format's table of `matlint.toml`."""

    def __init__(self, name: str, default: float, doc: str, *, at_least: float = 0) -> None:
        self.name = name
        self.default = default
        self.doc = doc
        self.at_least = at_least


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
        options: Mapping[Option, float] | None = None,
        fault: ConfigFault | None = None,
    ) -> None:
        self.fault = fault
        self.with_info = with_info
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

    def wants(self, rule: Rule) -> bool:
        return self.severity(rule.code, rule.severity) is not None

    def option(self, option: Option) -> float:
        return self.options.get(option, option.default)

    def is_excluded(self, path: str) -> bool:
        return any(matches(path) for matches in self.excludes)

    def ignored_codes(self, path: str) -> set[str]:
        return {code for matches, codes in self.ignores if matches(path) for code in codes}

    def forced_format(self, path: str) -> str | None:
        """The format that the last matching line of `[formats]` names, which may be "none"."""
        return next((name for matches, name in reversed(self.formats) if matches(path)), None)
