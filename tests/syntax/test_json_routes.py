"""The quick route may only prove a file clean, and the tree must agree with a strict parser."""

import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from matls.core import edits
from matls.syntax.json import Dialect, Json
from matls.syntax.tree import UNSURE
from matls.syntax.values import Real, float32, shortest_float32

STRICT = Json(Dialect())
LENIENT = Json(Dialect(duplicate_keys=None, takes_nan=True, keeps_lone_surrogates=True))

values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=6),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=4)
    ),
    max_leaves=12,
)
texts = st.builds(
    json.dumps, values, indent=st.sampled_from([None, 2, "\t"]), ensure_ascii=st.booleans()
).map(str.encode)
PIECES = [
    *(bytes([each]) for each in b"{}[]:,\"'\\/*-+.e01 \n\r\t\x0c\x00\xff"),
    *(b"-0", b"NaN", b"\\ud800", b'"a":1,', b"//", "\u00a0".encode(), "\ufeff".encode(), b"1e999"),
]


@st.composite
def damaged(draw):
    data = draw(texts)
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        data = (
            data[:at] + draw(st.sampled_from([b"", *PIECES])) + data[at + draw(st.integers(0, 2)) :]
        )
    return data


@given(texts | damaged())
@example(b'{"a": 1, "\\u0061": 2}')
@example(b'{"a:": 1, "b": {"c": 1, "c": 2}}')
@example(b"[-0, 1E+5, 0.10, " + b"9" * 5000 + b"]")
def test_what_the_quick_route_takes_is_clean_and_the_same_in_the_tree(data):
    quick, document = STRICT.read_quickly(data), STRICT.parse(data)
    if quick is not UNSURE:
        assert document.faults == []
        assert repr(document.root.value) == repr(quick)


@given(texts)
def test_the_quick_route_takes_ordinary_files(data):
    assert STRICT.read_quickly(data) is not UNSURE or b"\\ud" in data or b"-0" in data


@given(damaged())
def test_the_tree_finds_a_fault_exactly_when_the_standard_parser_does(data):
    document = LENIENT.parse(data)
    try:
        wanted = json.loads(data.decode())
    except ValueError:
        assert document.faults
    else:
        assert document.faults == []
        assert repr(document.root.value) == repr(wanted)


@given(texts)
def test_layout_changes_white_space_alone_and_settles(data):
    laid_out = edits.apply(data, STRICT.format_edits(data, "  "))
    assert repr(json.loads(laid_out)) == repr(json.loads(data))
    assert b"".join(laid_out.split()) == b"".join(data.split())
    assert not STRICT.format_edits(laid_out, "  ")


def test_layout_keeps_line_ends_and_one_line_containers():
    data = b'{"a":[1,2],"b":[\r\n{"c":1}]}'
    wanted = b'{\r\n\t"a": [1, 2],\r\n\t"b": [\r\n\t\t{ "c": 1 }\r\n\t]\r\n}\r\n'
    assert edits.apply(data, STRICT.format_edits(data, "\t")) == wanted


@pytest.mark.parametrize(
    ("depth", "codes"), [(256, []), (257, ["not-checked"]), (10**6, ["not-checked"])]
)
def test_the_nesting_limit_is_the_same_on_both_routes(depth, codes):
    data = b"[" * depth + b"]" * depth
    assert [each.rule.code for each in STRICT.parse(data).faults] == codes
    assert (STRICT.read_quickly(data) is UNSURE) == bool(codes)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("1.00000005", "1"),
        ("1.00000006", "1.0000001"),
        # Exactly between two floats, and then just past that by less than a double can tell.
        ("1.000000059604644775390625", "1"),
        ("1.000000059604644775390625000001", "1.0000001"),
        ("1e-46", "0"),
        ("1e-45", "1e-45"),
        ("-0.0", "-0"),
        ("-0.0001", "-0.0001"),
        ("-0.00001", "-1e-05"),
        ("1000000.0", "1e+06"),
        ("123456789.0", "1.2345679e+08"),
        ("3.5e38", "inf"),
    ],
)
def test_float32_rounds_once(text, shown):
    assert shortest_float32(float32(Real(text))) == shown


def test_the_grammar_takes_every_character_in_a_string():
    text = "".join(map(chr, [*range(0xD800), *range(0xE000, 0x11000), 0x10FFFF]))
    document = STRICT.parse(json.dumps(text, ensure_ascii=False).encode())
    assert (document.faults, document.root.value) == ([], text)
