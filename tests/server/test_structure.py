"""Folding, selection, highlights, hints and range formatting, as plain messages."""

import sys

import pytest

from benchmarks.lsp_client import Client
from tests.support import EXAMPLES

TEXTURE = """{
  "veduta": "texture/1", "size": [8, 8], "grid": [2, 1],
  "layers": [
      {"type":"solid", "color": "#ffffff"}
  ],
  "clips": {"walk": {"frames": [0],   "fps": 1}},
  "play": "walk"
}
"""
TML = "# One,\n# and two.\nmaterial:\n  material_type: 2\n  material_alpha_mode: 1\n"
SHADER = "// @shader post\nfn effect(color: vec4f, uv: vec2f) -> vec4f {\n  return (color);\n}\n"
ALL = {"start": {"line": 0, "character": 0}, "end": {"line": 999, "character": 0}}


@pytest.fixture
def ask(project):
    with Client([sys.executable, "-m", "matls.server"]) as client:
        client.initialize(None)

        def request(name, text, method, **more):
            uri = (project.root / name).as_uri()
            client.open(uri, text)
            return client.ask(f"textDocument/{method}", {"textDocument": {"uri": uri}, **more})[
                "result"
            ]

        yield request


def _at(text, word):
    lines = text[: text.rindex(word) + 1].split("\n")
    return {"line": len(lines) - 1, "character": len(lines[-1])}


def _text(text, span):
    start, end = (
        sum(map(len, text.splitlines(True)[: each["line"]])) + each["character"]
        for each in (span["start"], span["end"])
    )
    return text[start:end]


@pytest.mark.parametrize(
    ("name", "text", "folds"),
    [
        ("a.vtex", TEXTURE, [(0, 6), (2, 3)]),
        ("a.material", TML, [(0, 1), (2, 4)]),
        ("a.wgsl", SHADER, [(1, 2)]),
    ],
)
def test_folding(ask, name, text, folds):
    assert [(e["startLine"], e["endLine"]) for e in ask(name, text, "foldingRange")] == folds


@pytest.mark.parametrize(
    ("name", "text", "word", "first"),
    [
        ("a.vtex", TEXTURE, "solid", ["solid", '"solid"', '"type":"solid"']),
        ("a.wgsl", SHADER, "color", ["color", "(color)", "\n  return (color);\n"]),
    ],
)
def test_a_selection_grows_outwards(ask, name, text, word, first):
    (step,), grown = ask(name, text, "selectionRange", positions=[_at(text, word)]), []
    while step:
        grown.append(_text(text, step["range"]))
        step = step.get("parent")
    assert (grown[:3], grown[-1]) == (first, text)


def test_a_name_is_highlighted_where_it_is_defined_and_used(ask):
    found = ask("a.vtex", TEXTURE, "documentHighlight", position=_at(TEXTURE, "walk"))
    assert [(_text(TEXTURE, each["range"]), each["kind"]) for each in found] == [
        ("walk", 3),
        ("walk", 2),
    ]


def test_hints_name_numbers_and_inferred_types(ask):
    assert [e["label"] for e in ask("a.material", TML, "inlayHint", range=ALL)] == [
        "textured",
        "cutout",
    ]
    graph = (EXAMPLES / "nacatamalon/pulse.shader").read_text()
    labels = {each["label"] for each in ask("a.shader", graph, "inlayHint", range=ALL)}
    assert labels >= {"f32", "vec4"}


def test_range_formatting_keeps_to_its_lines(ask):
    line = {"start": {"line": 5, "character": 0}, "end": {"line": 6, "character": 0}}
    edits = ask(
        "a.vtex",
        TEXTURE,
        "rangeFormatting",
        range=line,
        options={"tabSize": 2, "insertSpaces": True},
    )
    assert {each["range"]["end"]["line"] for each in edits} == {5}
