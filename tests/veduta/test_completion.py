import pytest

from matls.features.completion import MOST_ITEMS
from matls.formats.veduta.examples import manifest, source, vtex

VMAT = "assets/materials/leaf.vmat"
VTEX = "assets/textures/leaf.vtex"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('{"alpha": $0}', '{"alpha": "cutout"}'),
        ('{"alpha": "$0}', '{"alpha": "cutout"}'),
        ('{"alpha": "$0"}', '{"alpha": "cutout"}'),
        ('{"alpha": cu$0}', '{"alpha": "cutout"}'),
        ('{"alpha": "cu$0t", "unlit": true}', '{"alpha": "cutout", "unlit": true}'),
        ('{"alpha": "cu$0, "unlit": true}', '{"alpha": "cutout", "unlit": true}'),
        ('{"alpha": "a $0 b", "unlit": true}', '{"alpha": "cutout", "unlit": true}'),
        ('{"alpha": $0\n"unlit": true}', '{"alpha": "cutout",\n"unlit": true}'),
        ('{"alpha": "$0\r\n"unlit": true}', '{"alpha": "cutout",\r\n"unlit": true}'),
        ('{"Alpha":$0', '{"Alpha":"cutout"'),
        ('{"texture": "é🌿", "alpha": "$0', '{"texture": "é🌿", "alpha": "cutout"'),
    ],
)
def test_a_value_leaves_one_well_quoted_string(project, before, after):
    assert project.write({VMAT: before}).accept("cutout") == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("{$0}", '{"cull": ""}'),
        ('{"$0}', '{"cull": ""}'),
        ('{"$0"}', '{"cull": ""}'),
        ("{cu$0}", '{"cull": ""}'),
        ('{"cu$0x": "none"}', '{"cull": "none"}'),
        ('{"cull$0": "none"}', '{"cull": "none"}'),
        ('{\n  "$0\n  "unlit": true\n}', '{\n  "cull": "",\n  "unlit": true\n}'),
        ('{"c$0, "unlit": true}', '{"cull": "", "unlit": true}'),
        ('{\n  "unlit": true\n  $0\n}', '{\n  "unlit": true,\n  "cull": ""\n}'),
        ('{"unlit": true, $0', '{"unlit": true, "cull": ""'),
    ],
)
def test_a_key_leaves_quotes_and_commas_right(project, before, after):
    assert project.write(manifest() | {VMAT: before}).accept("cull") == after


def test_keys_are_those_legal_and_absent(project):
    project.write({VMAT: '{"veduta": "material/1", "Unlit": true, $0, "cull": "none"}'})
    assert project.labels() == ["albedo", "texture", "alpha", "filter"]
    project.write({VMAT: '{"alpha": "cutout", "texture": "a", $0}'})
    assert project.labels() == ["veduta", "albedo", "unlit", "cutoff", "cull", "filter", "grid"]


def test_a_layers_keys_follow_its_type(project):
    project.write({VTEX: '{"layers": [{"$0", "type": "circle", "radius": 2}]}'})
    assert project.labels() == ["center", "color", "outline", "opacity", "blend"]
    assert project.write({VTEX: '{"layers": [{$0'}).labels() == ["type", "opacity", "blend"]


def test_the_first_of_two_members_with_one_key_is_completed_too(project):
    project.write({VTEX: '{"edge": {"priority": 1, $0}, "edge": 7}'})
    assert project.labels() == ["width", "roughness", "seed"]


def test_booleans_are_not_quoted(project):
    assert project.write({VMAT: '{"unlit": "$0"}'}).accept("true") == '{"unlit": true}'


@pytest.mark.parametrize("text", ['{"alpha": "blend"$0}', "{ // a $0\n}", '{"grid": [$0]}', "{}$0"])
def test_nothing_is_offered_where_nothing_fits(project, text):
    assert project.write({VMAT: text}).labels() == []


def test_names_come_from_the_project(project):
    project.write(vtex('"grid": [2, 1], "clips": {"burn": {"frames": [0], "fps": 1}}'))
    project.write({"assets/textures/src/bark.PNG": b"", VMAT: '{"texture": "$0"}'})
    assert project.labels() == ["wood"]
    project.write({VMAT: '{"texture": "wood"}'})
    project.write(source("model", "assets/models/a.vmodel", '"parts": [{"material": $0}]'))
    assert project.labels() == ["leaf"]
    entity = '"entities": [{"material": "leaf", "anim": "$0"}]'
    assert project.write(source("scene", "assets/scenes/a.vscene", entity)).labels() == ["burn"]
    project.write({VTEX: '{"layers": [{"type": "image", "path": "$0"}]}'})
    assert project.labels() == ["textures/src/bark.PNG"]
    assert project.write({VTEX: '{"play": $0, "clips": {"a": {}, "b": null}}'}).labels() == ["a"]


def test_a_long_list_is_filtered_and_incomplete(project):
    project.write(
        {f"assets/textures/{kind}_{n}.vtex": "" for kind in ("ab", "cd") for n in range(99)}
    )
    found = project.write({VMAT: '{"texture": "$0"}'}).completions()
    assert (len(found.items), found.incomplete) == (MOST_ITEMS, True)
    assert project.write({VMAT: '{"texture": "d_98$0"}'}).labels() == ["cd_98"]
    assert project.write({VMAT: '{"texture": "c98$0"}'}).labels() == ["cd_98"]


@pytest.mark.parametrize(
    ("path", "label"),
    [(VMAT, "Veduta material"), (VTEX, "Veduta texture"), ("veduta.json", "Veduta project")],
)
def test_an_empty_file_gets_a_starter_that_is_valid(project, path, label):
    project.write({path: project.write({path: "$0"}).accept(label)})
    assert project.findings() == []
