"""Every rule, by code. The rules about running a check at all are declared here."""

from __future__ import annotations

from collections.abc import Iterator

from matls.core.findings import ERROR, INFO, Rule, Sample, vmat_example
from matls.formats import DECLARED, TABLE, load
from matls.formats.base import unused
from matls.shapes import rules as shape_rules
from matls.syntax import rules as syntax_rules

MOST_FINDINGS = 200
_CLEAN = vmat_example('"unlit": true')
_PATH = next(iter(_CLEAN))

UNREADABLE = Rule(
    "unreadable",
    ERROR,
    """The file or folder could not be read: it is a link to nothing, a pipe or a device, is not
    permitted, or vanished during the run.""",
    bad={_PATH: None},
    good=_CLEAN,
)
TOO_MANY_FINDINGS = Rule(
    "too-many-findings",
    INFO,
    f"""A file has more than {MOST_FINDINGS} findings. That many are shown, errors first, and this
    one counts the rest. It takes the severity of the worst that it stands for.""",
    bad={
        _PATH: Sample(
            "a material with 250 unknown keys",
            lambda: b'{"veduta": "material/1"%s}' % b"".join(b', "k%d": 0' % n for n in range(250)),
        )
    },
    good=_CLEAN,
)

INTERNAL_ERROR = Rule(
    "internal-error",
    ERROR,
    """matlint itself failed on the file. That is a bug: please report it, with the file. The other
    files are still checked. It cannot be turned off, and makes the exit status 2.""",
    bad={},
    good={},
)
BAD_CONFIG = Rule(
    "bad-config",
    ERROR,
    """`matlint.toml` is not valid TOML, or has an unknown key, rule or value. The command stops
    with exit status 2. The editor and `--watch` carry on with the default settings.""",
    bad={"matlint.toml": '[rules]\nunused-texture = "warn"\n'},
    good={"matlint.toml": '[rules]\nunused-texture = "warning"\n'},
)
BAD_BASELINE = Rule(
    "bad-baseline",
    ERROR,
    """`matlint-baseline.json` is damaged. The command stops with exit status 2. The editor and
    `--watch` carry on as if it accepted nothing. `matlint --write-baseline` writes it anew.""",
    bad={"matlint-baseline.json": '{"version": 1, "findings": [{"file": "a.vmat"}]}\n'},
    good={"matlint-baseline.json": '{"version": 1, "findings": []}\n'},
)
# These say that a run failed, and nothing of a material.
FAILURES = (INTERNAL_ERROR.code, BAD_CONFIG.code, BAD_BASELINE.code)


_SHARED = (
    *(UNREADABLE, TOO_MANY_FINDINGS, INTERNAL_ERROR, BAD_CONFIG, BAD_BASELINE),
    *syntax_rules.RULES,
    *shape_rules.RULES,
    *unused.RULES,
)


def every_rule() -> Iterator[Rule]:
    """Loads each engine only when its turn comes."""
    yield from _SHARED
    for row in TABLE:
        yield from row.load().rules()
    yield from load(DECLARED).rules()


def rules_by_code() -> dict[str, list[Rule]]:
    """Sorted by code; a rule that all engines share comes before an engine's own."""
    rules: dict[str, list[Rule]] = {}
    for rule in sorted(every_rule(), key=lambda rule: (rule.code, rule.format or "")):
        rules.setdefault(rule.code, []).append(rule)
    return rules


def is_code(code: str) -> bool:
    return any(rule.code == code for rule in every_rule())
