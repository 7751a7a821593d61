"""Nothing exists by being imported: a rule or a check that no engine lists would never be seen."""

import importlib
import pkgutil

import matls
from matls import catalog
from matls.core.findings import Rule
from matls.formats import TABLE
from matls.formats.base.checks import RuleCheck
from matls.formats.base.keyed import KeyedKind


def declared(sort):
    """Each module-level object of that class, by its name."""
    names = (each.name for each in pkgutil.walk_packages(matls.__path__, "matls."))
    modules = (importlib.import_module(each) for each in names if not each.endswith("__main__"))
    return {
        f"{module.__name__}.{name}": value
        for module in modules
        for name, value in vars(module).items()
        if isinstance(value, sort)
    }


def test_every_rule_is_listed_once():
    listed = list(catalog.every_rule())
    rules = declared(Rule)
    assert [name for name, rule in rules.items() if rule not in listed] == []
    assert len(listed) == len(set(rules.values()))


def test_an_engine_lists_only_its_own_rules():
    for row in TABLE:
        assert {rule.format for rule in row.load().rules()} == {row.id}


def test_every_check_is_run_by_a_kind():
    kinds = [kind for row in TABLE for kind in row.load().kinds() if isinstance(kind, KeyedKind)]
    run = [check for kind in kinds for check in kind.checks]
    checks = declared(RuleCheck)
    assert checks
    assert [name for name, check in checks.items() if check not in run] == []
