import random
import re

import pytest

from matls.formats.base.keyed import KeyedKind
from tests.support import EXAMPLES, example_files

FILES = [each for each in example_files() if not each.endswith(".wgsl")]
_GAP = re.compile(rb'"(?:[^"\\]|\\.)*"|#.*|(?P<mark>[,:\[\]{}])')


def _loosened(rng, data, blanks):
    def pad(match):
        return rng.choice(blanks) + match[0] + rng.choice(blanks) if match["mark"] else match[0]

    return _GAP.sub(pad, data).replace(b"\n", rng.choice([b"\n", b"\r\n", b"  \n"]))


@pytest.mark.parametrize("name", FILES)
def test_it_is_idempotent_and_keeps_every_value(project, name):
    path, rng = project.copy(EXAMPLES).root / name, random.Random(name)
    kind, original = project.checker().open(str(path))[1], path.read_bytes()
    assert isinstance(kind, KeyedKind)
    is_json = original.lstrip().startswith(b"{")
    for _ in range(8):
        loose = _loosened(rng, original, [b"", b" ", b"   ", *[b"\n", b"\t"] * is_json])
        path.write_bytes(loose)
        assert project.run("format", name)[0] == 0
        tidy = path.read_bytes()
        assert kind.syntax.read(tidy) == kind.syntax.read(original)
        assert b"".join(tidy.split()) == b"".join(original.split())
        assert (b"\r\n" in tidy) == (b"\r\n" in loose)
        assert project.run("format", "--check", name)[0] == 0


def test_tml_keeps_its_comments_and_takes_the_indent_of_the_settings(project):
    loose = (
        'material :\n      # lit\n  material_type:2   # two\n\n  a : [ 1 ,\n 2 ]  \n  b: "x \n  y"'
    )
    project.write({"a.material": loose, "matlint.toml": "indent = 4"}).run("format")
    assert project.read("a.material") == (
        "material:\n    # lit\n    material_type: 2   # two\n\n    a: [1,\n        2]\n"
        '    b: "x \n  y"\n'
    )


@pytest.mark.parametrize(("settings", "indent"), [("", "   "), ('indent = "tab"', "\t")])
def test_json_keeps_its_own_indent_unless_the_settings_say(project, settings, indent):
    project.write({"a.vmat": '{\n   "veduta":"material/1"}', "matlint.toml": settings})
    before = project.read("a.vmat")
    assert project.run("format", "--check")[:2] == (1, "Would format a.vmat\n")
    assert project.run("format", "--diff")[1].startswith("--- a/a.vmat")
    assert project.read("a.vmat") == before
    assert project.run("format")[0] == 0
    assert project.read("a.vmat") == f'{{\n{indent}"veduta": "material/1"\n}}\n'


@pytest.mark.parametrize("text", ['{"veduta": "material/1",}', '{"veduta":', "{'veduta': 1}"])
def test_a_file_that_does_not_parse_is_left_and_named(project, text):
    project.write({"a.vmat": text, "b.vmat": '{\n  "veduta": "material/1"\n}\n'})
    for mode in ([], ["--check"]):
        status, _, err = project.run("format", *mode)
        assert (status, "cannot format a.vmat" in err, project.read("a.vmat")) == (1, True, text)


def test_a_folder_with_a_commands_name_can_be_checked(project):
    project.write({"format/a.vmat": "{}"})
    assert project.codes("./format") == ["bad-header"]
    assert project.run("check", "format")[0] == 1
