"""Each quick fix that a rule's bad example is offered does away with the finding."""

import json
import os
from pathlib import Path

import pytest

from matls.core import edits
from matls.features.cures import ignoring
from matls.formats.veduta.examples import SOLID, manifest, textured, vmat
from tests.ludus.samples import SCENE, programmed, scene
from tests.test_rule_examples import each_rule


@each_rule
def test_every_fix_clears_its_finding(project, rule):
    def found():
        return [each for each in project.findings(info=True) if each["code"] == rule.code]

    project.write(rule.bad)
    before = found()
    for fix in before[0].get("fixes", ()):
        project.cure(before[0]["file"], fix["title"])
        assert len(found()) < len(before), fix["title"]
        for path in project.root.rglob("*"):
            if not path.is_dir():
                os.remove(path)
        project.write(rule.bad)


@pytest.mark.parametrize("base", ["", "||||||| base\r\n0\r\n"])
@pytest.mark.parametrize(("side", "kept"), [("upper", "true"), ("lower", "false")])
def test_one_side_of_a_conflict_is_kept(project, base, side, kept):
    conflict = f"<<<<<<< HEAD\r\ntrue\r\n{base}=======\r\nfalse\r\n>>>>>>> b\r\n"
    ((name, text),) = vmat('"unlit":\r\n%s').items()
    project.write({name: text % conflict}).cure(name, f"Keep the {side} version")
    assert project.read(name) == text % f"{kept}\r\n"


def test_half_a_conflict_has_no_sides(project):
    ((name, text),) = vmat('"unlit":\n<<<<<<< HEAD\ntrue\n>>>>>>> b\n').items()
    assert project.write({name: text}).codes() == ["merge-conflict"]
    assert project.cures(name) == {}


@pytest.mark.parametrize(
    ("files", "title"),
    [
        (manifest('"entry": "cmd/game"'), 'Change to "./cmd/game"'),
        (textured('"alpha": "cutout", "cutoff": 0.4', layers=SOLID), 'Change to "opaque"'),
        (
            {"a.wgsl": "// @shader post\rfn effect(c: vec4f, uv: vec2f) -> vec4f { return c; }\r"},
            "End the lines with LF",
        ),
        (
            {SCENE: json.dumps(scene(programmed({"a": {"clamp": "base_color"}}, "a")), indent=1)},
            'Add the parameter "base_color"',
        ),
    ],
)
def test_a_fix_that_no_example_shows_leaves_a_clean_file(project, files, title):
    assert project.write(files).cure(next(iter(files)), title).findings() == []


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_ignoring_leaves_a_comment_with_its_table(project, end):
    head, tail = '[per-file-ignores]\n"x" = ["key-case"]\n', "\n# Ours\n[rules]\n"
    project.write({"matlint.toml": (head + tail).replace("\n", end)})
    cure = ignoring(project.checker(), str(project.root / "a.vmat"), "bad-color", [])
    ((path, changes),) = cure.edits.items()
    after = edits.apply(Path(path).read_bytes(), changes).decode()
    assert after == f'{head}"/a.vmat" = ["bad-color"]\n{tail}'.replace("\n", end)
