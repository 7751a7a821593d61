import pytest

from tests.ludus.samples import METAL, programmed, scene

TINT = {"input": "base_color"}


@pytest.fixture
def check(source):
    def paths(parameters, *lobes):
        found = source(scene(programmed(parameters, *lobes)))
        return [each.removeprefix("materials[0].").removeprefix("program.") for each in found]

    return paths


def chain(count, step, first=TINT):
    """Parameters `p0` to `p<count>`, each made from the name of the one before and its index."""
    return {"p0": first} | {f"p{at}": step(f"p{at - 1}", at) for at in range(1, count + 1)}


@pytest.mark.parametrize(
    ("source_of_b", "expected"),
    [
        ({"lerp": ["a", [1, 2, 3], -1e4]}, ""),
        ({"clamp": [1, 2, 3]}, "parameters[0]?"),
        ({"clamp": ["a"]}, "parameters[1].clamp"),
        ({"add": ["a"]}, "parameters[1].add"),
        ({"add": ["a", [0, 0, 10001]]}, "parameters[1].add[1][2]"),
        ({"add": ["b", None]}, "parameters[1].add[0] parameters[1].add[1]"),
        ({"one_minus": "base_color"}, "parameters[1].one_minus"),
        ({"constant": "a"}, "parameters[1].constant"),
        ({}, "parameters[1]"),
        ({"constant": 1, "clamp": "a"}, "parameters[1]"),
        ({"subtract": ["a", 1]}, "parameters[1].subtract"),
        ({"name": 3, "clamp": "a"}, "parameters[1].name"),
    ],
)
def test_parameter(check, source_of_b, expected):
    assert check({"a": TINT, "b": source_of_b}, "b") == expected.split()


def test_names_are_unique_and_come_before_their_readers(check):
    assert check({"a": TINT, "b": {"name": "a", **TINT}}, "a") == ["parameters[1].name"]
    assert check({"a": {"clamp": "b"}, "b": TINT}, "a") == ["parameters[0].clamp"]


@pytest.mark.parametrize(
    ("lobe", "expected"),
    [
        ({"operation": "conductor", "roughness": "a", **METAL}, ""),
        ({"operation": "conductor", "roughness": "a", **METAL, "eta": [0, 1, 1]}, "eta"),
        ({"operation": "cosine_power", "roughness": "a", "power": "a"}, "power"),
        ({"operation": "oren_nayar"}, "roughness"),
        ({"operation": "oren_nayar", "roughness": "z"}, "roughness"),
        ({"operation": "diffuse", "weight": "a", "roughness": 1}, "roughness"),
        ({"operation": "ggx", "roughness": "a", "alpha": 1}, "operation"),
    ],
)
def test_lobe(check, lobe, expected):
    assert check({"a": TINT}, {"weight": 1} | lobe) == [
        f"lobes[0].{each}" for each in expected.split()
    ]


def test_there_are_one_to_eight_lobes(check):
    assert check({}) == check({}, *[1] * 9) == ["lobes"]


def test_a_parameter_read_only_by_an_unused_one_is_unused(check):
    assert check({"a": TINT, "b": {"clamp": "a"}}, 1) == ["parameters[0]?", "parameters[1]?"]


def test_the_value_that_overflows_is_named(check):
    def clamps(count):
        return chain(count, lambda before, at: {"clamp": before})

    assert check(clamps(31), "p31") == []
    assert check(clamps(32), "p32") == ["parameters[32]"]
    assert check(clamps(31), "p31", 0.5) == ["lobes[1].weight"]
    assert check(clamps(31) | {"z": {"add": ["p31", 1]}}, "z") == ["parameters[32].add[1]"]


def test_only_inline_constants_share_a_value(check):
    def halves(count, first):
        same = [0.5, [0.5] * 3, 0.500000001]
        return chain(count, lambda before, at: {"add": [before, same[at % 3]]}, first)

    assert check(halves(30, TINT), "p30", 0.5) == []
    assert check(halves(31, {"constant": 0.5}), "p31") == ["parameters[31]"]


def test_at_most_eight_different_constants_are_used(check):
    def sums(count):
        return chain(count, lambda before, at: {"add": [before, at]}, {"constant": 1})

    assert check(sums(8), "p8") == []
    assert check(sums(9), "p9") == ["program"]
    assert check(sums(9), "p8") == ["parameters[9]?"]


def test_at_most_eight_values_are_held(check):
    def total(count):
        inputs = {f"in{at}": TINT for at in range(count)}
        add = chain(count - 1, lambda before, at: {"add": [before, f"in{at}"]}, {"clamp": "in0"})
        return inputs | add, f"p{count - 1}"

    assert check(*total(8)) == []
    assert check(*total(9)) == ["program"]
    parameters, last = total(8)
    assert check(parameters, last, "in0") == ["program"], "what a lobe reads is never released"
