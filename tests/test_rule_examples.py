"""Every rule's bad example gives it, and its good example is clean.

The snapshots pin each message, span and fix. After a change that is meant, run
`pytest --snapshot-update` and read the difference.
"""

import pytest

from matls import catalog
from matls.formats import DECLARED
from tests.nacatamalon.games import needs_glslang

RULES = [
    rule
    for rules in catalog.rules_by_code().values()
    for rule in rules
    if rule.code not in catalog.FAILURES
]
_COMPILED = ("glsl-error", "wgsl-in-glsl-half")
each_rule = pytest.mark.parametrize(
    "rule",
    [pytest.param(each, marks=[needs_glslang] * (each.code in _COMPILED)) for each in RULES],
    ids=lambda r: f"{r.format or 'any'}-{r.code}",
)


def _place(each):
    return "{line}:{column}-{end_line}:{end_column}".format(**each)


def _described(finding):
    offset = f" at byte {finding['offset']}" if "offset" in finding else ""
    lines = [f"{finding['file']} {_place(finding)}{offset}"]
    lines += [f"{finding['severity']} [{finding['path']}] {finding['message']}"]
    for each in finding.get("related", ()):
        lines += [f"related: {each['file']} {_place(each)} {each['message']}"]
    for fix in finding.get("fixes", ()):
        lines += [f"{'safe' if fix['safe'] else 'unsafe'} fix: {fix['title']}"]
        lines += [f"  {_place(edit)} {edit['text']!r}" for edit in fix["edits"]]
    return "\n".join(lines)


@each_rule
def test_bad_example_gives_the_rule(project, rule, snapshot):
    found = [
        each for each in project.write(rule.bad).findings(info=True) if each["code"] == rule.code
    ]
    assert found
    assert rule.format in (None, DECLARED, found[0]["format"])
    assert "\n".join(map(_described, found)) == snapshot


@each_rule
def test_good_example_is_clean(project, rule):
    project.write(rule.good)
    assert rule.code not in project.codes(info=True)
    assert project.findings() == []
    assert project.run()[0] == 0, "the example was not recognised"
