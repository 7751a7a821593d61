"""Files inside `.box` packages."""

import random

import pytest

from matls.features.rename import Refused
from matls.formats.ldk.box import pack
from tests.ldk.samples import ALBEDO, ASSETS, MATERIAL, USES_ATLAS, material

PACKAGE = pack(
    {
        name.removeprefix("runtree/"): each.encode() if isinstance(each, str) else each
        for name, each in ASSETS.items()
    }
)
IMPORTS = {"game.ldk": "[.box_imports]\n@package/sky.box=1\n"}


def test_a_packed_file_exists_and_completes_but_cannot_be_renamed(project):
    uses = material(2, ALBEDO.replace("stone", "$0stone"))
    assert project.write({"runtree/art.box": PACKAGE, MATERIAL: uses}).findings() == []
    assert "assets/hero.png" in project.labels()
    assert "art.box" in project.hover()
    with pytest.raises(Refused, match="package"):
        project.rename("rock")


def test_a_packed_atlas_is_read(project):
    uses = material(2, USES_ATLAS, 'material_texture_0_region: "7"')
    assert project.write({"runtree/a.box": PACKAGE, MATERIAL: uses}).codes() == ["region-not-found"]


@pytest.mark.parametrize("content", [b"", b"junk", PACKAGE[:-1], pack({"other.png": b""})])
def test_a_package_without_the_image_hides_nothing(project, content):
    project.write({"runtree/art.box": content, MATERIAL: material(2, ALBEDO)})
    assert project.codes() == ["image-not-found"]


def test_an_unseen_package_leaves_a_doubt_that_the_summary_counts(project):
    project.write(IMPORTS | {MATERIAL: material(2, 'material_texture: "sky/day.png"')})
    status, out, err = project.run()
    assert (status, project.codes()) == (0, [])
    assert "engine-folder" in out + err
    assert project.write({MATERIAL: material(2, ALBEDO)}).codes() == ["image-not-found"]


def test_the_engines_packages_are_read_where_the_settings_say(project):
    settings = {"matlint.toml": '[ldk]\nengine-folder = "ldk"\n', "ldk/package/sky.box": PACKAGE}
    assert project.write(IMPORTS | settings | {MATERIAL: material(2, ALBEDO)}).codes(info=True) == [
        "unused-material"
    ]


def test_no_damage_to_a_package_breaks_a_check(project):
    rng = random.Random(0)
    project.write({MATERIAL: material(2, ALBEDO, USES_ATLAS, 'material_texture_0_region: "7"')})
    for _ in range(200):
        damaged = bytearray(PACKAGE)
        # The table of contents is at one end.
        for place in rng.sample(range(-150, 150), 3):
            damaged[place] = rng.choice([0, 0x80, 0xFF, rng.randrange(256)])
        assert "internal-error" not in project.write({"runtree/a.box": bytes(damaged)}).codes()
