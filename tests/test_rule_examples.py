"""Every rule's bad example gives it, and its good example is clean."""

import pytest

from matls import catalog

RULES = [
    rule
    for rules in catalog.rules_by_code().values()
    for rule in rules
    if rule.code not in catalog.FAILURES
]
each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda r: f"{r.format or 'any'}-{r.code}")


@each_rule
def test_bad_example_gives_the_rule(project, rule):
    found = [
        each for each in project.write(rule.bad).findings(info=True) if each["code"] == rule.code
    ]
    assert found
    assert rule.format in (None, found[0]["format"])


@each_rule
def test_good_example_is_clean(project, rule):
    project.write(rule.good)
    assert rule.code not in project.codes(info=True)
    assert project.findings() == []
    assert project.run()[0] == 0, "the example was not recognised"
