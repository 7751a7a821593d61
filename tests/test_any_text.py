"""No text or cursor makes a check or a feature fail. The rules' examples are the seeds."""

import random

import pytest

from matls import catalog
from tests.support import damage

EXAMPLES = {
    f"{rule.format or 'any'}-{rule.code}": rule.good
    for rules in catalog.rules_by_code().values()
    for rule in rules
}


def _texts(project, example):
    project.write(example)
    return [(name, text.encode()) for name, text in example.items() if isinstance(text, str)]


def _longest_of_each_sort():
    longest = {}
    for label, example in EXAMPLES.items():
        for name, text in example.items():
            sort = name.rpartition("/")[2] if name.endswith(".json") else name.rpartition(".")[2]
            if isinstance(text, str) and len(text) > longest.get(sort, (0,))[0]:
                longest[sort] = len(text), label, name
    return [each[1:] for each in longest.values()]


@pytest.mark.parametrize(("label", "name"), _longest_of_each_sort())
def test_no_prefix_of_a_valid_file_breaks_a_feature(project, label, name):
    data = dict(_texts(project, EXAMPLES[label]))[name]
    for end in range(len(data) + 1):
        project.exercise(name, data[:end])


@pytest.mark.parametrize("label", EXAMPLES)
def test_no_damage_breaks_a_feature(project, label):
    rng = random.Random(label)
    for name, data in _texts(project, EXAMPLES[label]):
        for _ in range(4):
            damaged = damage(rng, data)
            project.exercise(name, damaged, [rng.randint(0, len(damaged)) for _ in range(2)])
