"""The notation: what is read, what is refused, and that the two routes agree."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matls.core.text import LineIndex
from matls.syntax.tml import Tml
from matls.syntax.tree import UNSURE
from matls.syntax.values import UNKNOWN
from tests.ldk.samples import ATLAS_TEXT, MATERIAL, material

TML = Tml(nul_ends_text=False)


def fault_of(text):
    """The line of the one fault, and its message."""
    data = text.encode()
    (fault,) = TML.parse(data).faults
    return LineIndex(data).position(fault.where.start)[0] + 1, fault.message


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("true", True),
        ("+010", 10),
        ("-0X1f", -31),
        ("-9223372036854775808", -(2**63)),
        ("-" + "0" * 5000 + "7", -7),
        ("1.", 1.0),
        ("1.e2", 100.0),
        ("0e-999", 0.0),
        ("2#two", 2),
        ('"a#\t\\n\\r\\t\\"\\\\"', 'a#\t\n\r\t"\\'),
        ('"one\r\ntwo\rthree"', "one\ntwo\nthree"),
        ("1 , 0x2,3", [1, 2, 3]),
        ("[ 1.5 ]", [1.5]),
        ('"a", # first\n"b"', ["a", "b"]),
        ("[1,\r\n       2]", [1, 2]),
    ],
)
def test_values(written, value):
    document = TML.parse(f"a:\n  b : {written}\n  c:1".encode())
    assert document.faults == []
    assert document.root.value == {"a": {"b": value, "c": 1}}
    assert isinstance(document.root.value["a"]["b"], type(value))


@pytest.mark.parametrize(
    ("written", "words"),
    [
        (".5", "write 0.5"),
        ("1f", "write 1"),
        ("inf", "bare word"),
        ("True", "bare word"),
        ("0x1.8", "not a number"),
        ("1e", "not a number"),
        ("1_000", "not a number"),
        ("1e999", "too large"),
        ("1e-999", "too close to zero"),
        ("1e-310", "too close to zero"),
        ("9223372036854775808", "64-bit"),
        ("0x8000000000000000", "64-bit"),
        ("9" * 5000, "64-bit"),
        ("'a'", "double quotes"),
        ('"a', "no closing quote"),
        ('"\\q"', "unknown escape \\q"),
        ("1 2", "after the value"),
        ("1\t", "tab"),
        ("\t1", "tab"),
        ("1,\t2", "tab"),
        ("1, 0.5", "one sort"),
        ("1, true", "one sort"),
        ("true, false", "not true or false"),
        ("[]", "empty"),
        ("[1,]", "comma"),
        ("1, 2,", "comma"),
        ("[\n1]", "line of the"),
        ("[1\n]", "same line"),
        ("1 # \0", "NUL"),
    ],
)
def test_refused_values(written, words):
    line, message = fault_of(f"a:\n  b: {written}\n")
    assert line == 2
    assert words in message


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("\ufeffa:\n", 1, "byte order mark"),
        ("a:\n\t\n", 2, "tab"),
        ("a:\n\t# note\n", 2, "tab"),
        ("a:\t\n", 1, "tab"),
        ("a: 1\n", 1, "top level"),
        ("a:\n- b: 1\n", 2, "top level"),
        ("  a:\n", 1, "no node above"),
        ("a:\r   b: 1\r", 2, "2 or 4"),
        ("a:\n  b: 1\n    c: 1\n", 3, "want 2 spaces"),
        ("a:\n    b:\n      c: 1\n", 3, "want 8 spaces"),
        ("a:\n    - b: 1\n      c: 1\n", 3, "want 8 spaces"),
        ("a:\n  b: 1\nc:\n    d: 1\n", 4, "want 2 spaces"),
        ("a:\n  -b: 1\n", 2, "space after"),
        ("a:\n  - b:\n", 2, "needs a value"),
        ("a:\n  - 1\n", 2, "a name and a value"),
        ("a:\n  true: 1\n", 2, "cannot be names"),
        ('a:\n  "b": 1\n', 2, "no quotes"),
        ("a:\n  b = 1\n", 2, 'want ":"'),
        ("a:\n  é: 1\n", 2, "letters A to Z"),
        ("a:\n  b: 1,\n\n  2\n", 3, "line above"),
        ("a:\n  b: 1,\n  c: 2\n", 3, "line above"),
        ('a:\n  b: "x\n  c: "y"\n', 3, "closing quote"),
        ("a:\n  b: 1\n  b:\n", 3, "twice"),
        ("a:\na:\n", 2, "twice"),
        ("a:\n  - b: 1\n    b: 1\n", 3, "twice"),
        ("a:\n  b: 1\n  b: 1\n  c: x\n  d: y\n", 4, "bare word"),
    ],
)
def test_only_the_first_fault_is_reported_on_its_line(text, line, words):
    found, message = fault_of(text)
    assert found == line
    assert words in message


def test_at_most_256_nodes_are_open():
    def nested(depth):
        return "".join("  " * level + "a:\n" for level in range(depth))

    assert TML.parse(nested(256).encode()).faults == []
    assert fault_of(nested(1500))[0] == 257


def test_named_and_anonymous_children_mix():
    text = b"a:\n   # note\n  n: 1\n  - x: 1\n    y:\n  - x: 2\n  m:\n"
    assert TML.read(text) == {"a": {"n": 1, 1: {"x": 1, "y": {}}, 2: {"x": 2}, "m": {}}}


def test_the_rest_of_a_broken_file_is_read():
    assert TML.read(b'a:\n  b: "half\n  c: "whole"\n  what\n  d: 2\n') == {
        "a": {"b": UNKNOWN, "c": "whole", "d": 2}
    }


def test_a_nul_may_end_the_text():
    document = Tml(nul_ends_text=True).parse(b"a:\n  b: 1\0\t?")
    assert (document.root.value, document.faults) == ({"a": {"b": 1}}, [])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("\ufeff" + material(4), material(4)),
        ("material:\n\tmaterial_type:\t4\n\tmaterial_emission: .5f\t\n", None),
        ('material:\n  "material_type": 4\n  // lit\n', material(4, "# lit")),
        (material(4, "material_type: 4"), material(4)),
        (
            material(1, 'material_texture: "art\\new\\\\stone.png"'),
            material(1, 'material_texture: "art/new/stone.png"'),
        ),
    ],
)
def test_safe_fixes_of_the_text(project, before, after):
    after = after or material(4, "material_emission: 0.5 ")
    assert project.write({MATERIAL: before}).fixed(MATERIAL) == after


def typed(value):
    if isinstance(value, dict):
        return [(key, typed(item)) for key, item in value.items()]
    return type(value), repr(value), getattr(value, "text", None)


def one_of(usual, odd):
    return st.sampled_from([*usual * 8, *odd])


_line = st.tuples(
    one_of([b"  "], [b"", b" ", b"    ", b"\t", b"  - ", b"  # "]),
    one_of([b"a", b"b", b"_c1", b"d", b"truer"], [b"true", b"1a", b"", b"\xc3\xa9"]),
    one_of([b": ", b":", b" :  "], [b"", b":\t"]),
    one_of(
        [b"1", b"-0", b"0x00fF", b"1.", b"2e3", b'"a#b"', b'"\xe9\x0c\t"', b'""'],
        [b"", b".5", b"1e999", b"1_0", b"true", b"1, 2", b'"a', b'"\\n"', b'"\0"', b"9" * 19],
    ),
    one_of([b"", b" ", b"# c\t"], [b"\t", b" x", b"#\0", b"\x0b"]),
    one_of([b"\n", b"\r\n", b"\r", b"\n \n"], [b""]),
).map(b"".join)
_start = one_of([b"m:\n", b"# c\n\nm : # c\r"], [b"", b" m:\n", b"\xef\xbb\xbfm:\n", b"false:\n"])


@given(_start, st.lists(_line, max_size=4), st.booleans())
def test_the_quick_route_only_proves_clean(start, lines, by_four):
    data = start + b"".join(b"  " * by_four + line for line in lines)
    quick = TML.read_quickly(data)
    if quick is not UNSURE:
        document = TML.parse(data)
        assert document.faults == []
        assert typed(quick) == typed(document.root.value)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("indent", ["  ", "    "])
def test_usual_materials_take_the_quick_route(line_end, indent):
    lines = ["# stone", "material:", f"{indent}a: 0xff # c", "", f'{indent}b: "é"']
    assert TML.read_quickly(line_end.join(lines).encode()) == {"material": {"a": 255, "b": "é"}}
    assert TML.read_quickly(ATLAS_TEXT.encode()) is UNSURE


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0")))
def test_a_string_reads_back_as_written(text):
    assert TML.read(f"a:\n  b: {TML.literal(text)}\n".encode()) == {"a": {"b": text}}
