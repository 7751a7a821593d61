"""`matlint.toml` in an editor: completion, hover, and all of its faults at once."""

import random
import tomllib

import pytest

from matls.config import editing
from matls.config.places import Places
from tests.support import REPOSITORY, damage

NAME = "matlint.toml"
DECLARATION = '[schemas.forge]\nfiles = ["*.forge"]\nschema = "s.json"\n'
MANUAL = (REPOSITORY / "docs/configuration.md").read_text().split("```")[1].removeprefix("toml")


def faults(project, text):
    """What each fault marks, and its message."""
    report = project.write({NAME: text}).checker().check_config(str(project.root / NAME))
    found = report.diagnostics if report else ()
    return [(report.data[slice(*each.span)].decode(), each.message) for each in found]


@pytest.mark.parametrize(
    ("before", "label", "after"),
    [
        ("$0", "exclude", 'exclude = [""]'),
        ("ru$0", "rules", "[rules]"),
        ("[ru$0", "rules", "[rules]"),
        ("[rules]\n[$0]", "schemas", "[rules]\n[schemas.name]"),
        ("[schemas.a.$0]", "references", "[schemas.a.references]"),
        ('[schemas."a b"]\n$0', "references", '[schemas."a b"]\n[schemas."a b".references]'),
        ("[schemas.a]\nall$0", "allow-comments", "[schemas.a]\nallow-comments = "),
        ("[schemas.a]\nallow-comments = $0", "true", "[schemas.a]\nallow-comments = true"),
        ("[rules]\nunused-t$0 # why", "unused-texture", '[rules]\nunused-texture = "" # why'),
        ('[rules]\nkey$0s = "off"', "key-case", '[rules]\nkey-case = "off"'),
        ('\ufeff[rules]\r\nkey-case = "w$0"\r\n', "info", '\ufeff[rules]\r\nkey-case = "info"\r\n'),
        ("rules = { key-case = $0 }", "off", 'rules = { key-case = "off" }'),
        ("rules.key$0", "key-case", 'rules.key-case = ""'),
        ('[formats]\n"é.b" = $0', "ldk", '[formats]\n"é.b" = "ldk"'),
        ('[per-file-ignores]\na = ["key$0]', "key-case", '[per-file-ignores]\na = ["key-case"]'),
        ("[per-file-ignores]\na = key$0", "key-case", '[per-file-ignores]\na = ["key-case"]'),
        ("exclude = [\n[ldk]\n$0", "engine-folder", 'exclude = [\n[ldk]\nengine-folder = ""'),
        ("[dyingstar]\n$0", "texel-density-target", "[dyingstar]\ntexel-density-target = 1024"),
    ],
)
def test_accepting_a_completion(project, before, label, after):
    assert project.write({NAME: before}).accept(label) == after


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        ("indent = 2\n$0", "indent"),
        ("[$0]\n[rules]", "rules"),
        ("[$0]", "veduta"),
        ("[rules]\nbad-$0", "bad-config"),
        ('[per-file-ignores]\na = [\n  "unused-node",\n  "unused$0",\n]', "unused-node"),
    ],
)
def test_what_cannot_be_added_is_not_offered(project, text, absent):
    labels = project.write({NAME: text}).labels()
    assert labels
    assert absent not in labels


@pytest.mark.parametrize(
    "text", ["# ru$0", "indent = 2 $0", 'indent = "tab"$0', "[other]\n$0", "rules $0", "[rules]$0"]
)
def test_where_nothing_fits_nothing_is_offered(project, text):
    assert project.write({NAME: text}).labels() == []


def test_other_toml_gets_silence(project):
    assert project.write({"not-matlint.toml": "[ru$0"}).labels() == []
    assert project.checker().check_config(project.cursor[0]) is None


@pytest.mark.parametrize(
    "text",
    [
        "indent = $0",
        "[rules]\nkey-case = $0",
        '[formats]\n"a" = $0',
        "[per-file-ignores]\na = [$0]",
        "[dyingstar]\n$0",
        DECLARATION + "allow-comments = $0",
    ],
)
def test_the_reader_takes_every_value_that_is_offered(project, text):
    labels = project.write({NAME: text}).labels()
    assert labels
    for label in labels:
        assert faults(project, project.write({NAME: text}).accept(label)) == []


@pytest.mark.parametrize(
    ("word", "says"),
    [
        ("indent", "1 to 8"),
        ("unused-texture", "in Veduta"),
        ('"warning"\n', "still passes"),
        ("missing-texture", "in Veduta"),
        ("vendor/", "The engine of"),
        ("texel-density-target", "default is 1024"),
        ("files =", "Required"),
    ],
)
def test_hover(word, says):
    data = (MANUAL + DECLARATION).encode()
    assert says in editing.hover(data, data.rindex(word.encode()) + 2).note.markdown


def test_every_fault_is_marked_where_it_is(project):
    text = (
        '\ufeffexclude = ["é", 7, "!"]\nindent = 2.5\ncolour = 1\n'
        '[rules]\nkey-cse = "warn"\nunused-node = \nindent = 2\nbad-size = "off"\nbad-size = "x"\n'
        '[per-file-ignores]\nb = ["key-case",\n"a" = ["key-case", "nope"]\n'
        '[formats\n"x" = "ldk"\n[dyingstar]\ntexel-density-target = 0\n'
        '[schemas.a]\nfile = ["x"]\ncolors = ["a..b"]\nreferences = { "[" = "{}", t = 1 }\n'
    )
    assert [marked for marked, _ in faults(project, text)] == [
        *("7", '"!"', "2.5", "colour", "key-cse", '"warn"', "", "indent", 'bad-size = "x"'),
        *("", '"nope"', "", "0", "a", "file", '"a..b"', '"["', "1"),
    ]
    status, out, err = project.run()
    assert (status, out, err.count(f"{NAME}:")) == (2, "", 18)


def test_a_guess_is_one_click(project):
    project.write({NAME: '[rule]\n"key-cse" = "warn"\n'})
    for meant in ("rules", "key-case", "warning"):
        project.cure(NAME, f'Change to "{meant}"')
    assert project.read(NAME) == '[rules]\nkey-case = "warning"\n'


def test_places_pass_over_what_only_looks_like_a_key():
    text = "a = '''\n[b]\nc = 1''' # d = 1\n\"e\\u0066\".g = [\n [1, 2.5], # ]\n {h = \"\\\"\"}]\n"
    places = Places(text.encode())
    assert list(tomllib.loads(text)) == [e.text for e in places.words if e[1:3] == ("key", e[3:])]
    routes = [("ef", "g", 0, 1), ("ef", "g", 1, "h")]
    assert [text[slice(*places.span_of(each, on_key=False))] for each in routes] == ["2.5", r'"\""']


def test_no_damage_makes_us_fail_or_passes_unseen(project):
    rng = random.Random(0)
    for _ in range(400):
        data = damage(rng, (MANUAL + DECLARATION).encode())
        report = project.write({NAME: data}).checker().check_config(str(project.root / NAME))
        if report is None:
            tomllib.loads(data.decode("utf-8-sig"))
        for each in report.diagnostics if report else ():
            assert 0 <= each.span.start <= each.span.end <= len(data), data
        for offset in rng.sample(range(len(data) + 1), 5):
            editing.hover(data, offset)
            found = editing.complete(data, offset)
            assert found is None or found[0].span.touches(offset), (data, offset)


def test_a_value_with_no_key_gets_no_suggestion():
    assert editing.complete(b" = ", 3) is None
