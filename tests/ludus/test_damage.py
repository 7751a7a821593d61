"""No damage to a file crashes a check or a feature."""

import io
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matls.formats.ludus.bundle.reader import Bundle
from matls.formats.ludus.bundle.table import materials_table
from tests.ludus.samples import CAMERA, MODELS, SCENE, full_bundle, material, routes, scene, slit
from tests.support import REPOSITORY

EXAMPLES = REPOSITORY / "examples" / "ludus"
GALLERY = (EXAMPLES / "gallery.luscene.json").read_bytes()
VERSIONS = [1, 3, 6, 14]
ODD_VALUES = [
    None,
    True,
    0,
    -1,
    1e300,
    10**400,
    "",
    "glaze",
    [],
    {},
    [[]],
    [0, 0, 0],
    [{}],
    {"name": []},
]


def test_the_examples_are_clean(project):
    assert project.run(str(EXAMPLES)) == (0, "", "Checked 2 files: no problems.\n")


@pytest.mark.parametrize("version", VERSIONS)
def test_every_truncation_of_a_bundle_is_one_length_error(version):
    data = full_bundle(version)
    for size in range(len(data)):
        (finding,) = Bundle(io.BytesIO(data[:size])).findings
        assert (finding.path, finding.offset) == ("length", size)


@pytest.mark.parametrize("version", VERSIONS)
def test_a_changed_byte_gives_at_most_one_error_a_field(version):
    data, chance = full_bundle(version), random.Random(version)
    for offset in range(len(data)):
        for byte in (0xFF, chance.randrange(256)):
            bundle = Bundle(io.BytesIO(data[:offset] + bytes([byte]) + data[offset + 1 :]))
            paths = [each.path for each in bundle.findings if each.severity == "error"]
            assert len(paths) == len(set(paths))
            assert all(0 <= each.offset <= len(data) for each in bundle.findings)
            assert len(materials_table(bundle)) == len(bundle.materials) + 1


@given(
    st.integers(0, len(GALLERY)), st.sampled_from([0, 1, 9, len(GALLERY)]), st.binary(max_size=1)
)
def test_half_typed_scenes(project, start, length, typed):
    project.exercise(SCENE, GALLERY[:start] + typed + GALLERY[start + length :], [start])


def everything():
    gallery = json.loads(GALLERY)
    materials = [material(each, name=f"a/{each}") for each in MODELS] + gallery["materials"][2:]
    return scene(*materials, camera=CAMERA, objects=[slit(), gallery["objects"][2]])


@given(st.sampled_from(list(routes(everything()))[1:]), st.sampled_from(ODD_VALUES))
def test_any_value_anywhere(project, route, value):
    container = root = json.loads(json.dumps(everything()))
    for step in route[:-1]:
        container = container[step]
    container[route[-1]] = "HERE"
    before, after = json.dumps(root).split('"HERE"')
    data = (before + json.dumps(value) + after).encode()
    project.exercise(SCENE, data, [len(before) + 1, data.rfind(b"Glazed"), data.rfind(b"glaze")])
