"""The schema's faults, and the rules that need no image."""

import json
import math

import pytest

from matls.formats.dyingstar.examples import FOLDER, GREY, colour, mapped, material, named
from tests.dyingstar.samples import MANIFEST, only, tex, typed

EXTERNAL = {"type": "external", "provider": "Archive", "urls": {"2k": "https://example.org/a"}}


@pytest.mark.parametrize(
    ("changes", "code", "marked", "says"),
    [
        ({"roughness": 1.5}, "out-of-range", "1.5", "want 0 to 1"),
        ({"roughness": True}, "wrong-type", "true", "want a number"),
        ({"physical_size_m": [1, 0]}, "out-of-range", "0", "want above 0"),
        ({"physical_size_m": [1]}, "wrong-length", "[1]", "exactly 2"),
        ({"author": ""}, "wrong-length", '""', "is empty"),
        ({"ai_generated": 0}, "unknown-value", "0", "want false"),
        ({"license": "CC0"}, "unknown-value", '"CC0"', '"CC-BY-4.0"'),
        ({"$schema": "x"}, "unknown-field", '"$schema"', "unknown field"),
        ({"alpha ": 1}, "unknown-field", '"alpha "', 'did you mean "alpha"'),
        ({"tags": ["metal", "wet", "wet"]}, "repeated-item", '"wet"', "twice"),
        ({"tags": ["metal", "Wet"]}, "unknown-tag", '"Wet"', 'did you mean "wet"'),
        ({"delivery": {"type": "hosted", "version": 0}}, "out-of-range", "0", "version: 0"),
        ({"delivery": {"type": "local"}}, "unknown-value", '"local"', "images are not checked"),
        ({"delivery": {}}, "missing-field", "{}", '{"type": "hosted", "version": 1}'),
        ({"delivery": EXTERNAL | {"urls": {}}}, "wrong-length", "{}", '"1k", "2k" and "4k"'),
        ({"delivery": EXTERNAL | {"urls": {"1k": "x"}}}, "bad-spelling", '"x"', '"https://"'),
        ({"delivery": None}, "missing-field", "{", 'add the line "delivery": {"type": "hosted"'),
    ],
)
def test_a_fault_is_told_in_words_on_the_smallest_span(project, changes, code, marked, says):
    project.write(material(**changes))
    assert project.marked() == [(code, marked)]
    assert says in only(project)["message"]


@pytest.mark.parametrize(
    "changes",
    [
        {"id": 5},
        {"tags": "metal"},
        {"tags": 3},
        {"tags": ["metal", ["x"]]},
        {"maps": [], "albedo_color": None},
        {"maps": {"albedo": 1}},
        {"delivery": "hosted"},
        {"physical_size_m": ["1", 1]},
    ],
)
def test_rules_skip_a_value_of_the_wrong_type(project, changes):
    assert project.write(material(**changes)).codes() == ["wrong-type"]


@pytest.mark.parametrize(
    "changes",
    [
        {"delivery": {"type": "hosted", "version": 2.0}},
        {"display_name": "🌿" * 80},
        {"delivery": EXTERNAL, "maps": {"albedo": "tex_not_here.png"}},
        {"notes": "\ud800"},
    ],
)
def test_what_the_validator_takes_is_clean(project, changes):
    assert project.write(material(**changes)).findings() == []


def test_each_failed_keyword_counts_but_delivery_counts_once(project):
    project.write(material(license=5, delivery={"type": "hosted", "version": "x", "more": 1}))
    assert [each["path"] for each in project.findings()] == ["license", "license", "delivery"]


def test_a_syntax_error_is_the_only_finding(project):
    project.write(material() | typed('"roughness": 7, "tags": ["nope",],'))
    assert project.codes() == ["trailing-comma"]


def test_the_last_of_two_keys_is_judged(project):
    project.write(material() | typed('"roughness": 7, "roughness": 1'))
    assert (only(project)["code"], only(project)["severity"]) == ("duplicate-key", "warning")


def test_nan_passes_ranges_with_a_warning(project):
    finding = only(project.write(material(albedo_color=[0, math.nan, 1])))
    assert (finding["code"], finding["path"]) == ("not-a-number", "albedo_color[1]")


@pytest.mark.parametrize(
    ("id", "codes"),
    [
        ("mat_metal", ["missing-family"]),
        ("mat__plate", ["bad-spelling", "missing-family"]),
        ("mat_metal_", ["bad-spelling"]),
        ("mat_floor_plate", ["unknown-family"]),
        ("mat_wood_plank", ["family-not-tagged"]),
        ("plate", ["id-without-prefix"]),
    ],
)
def test_families(project, id, codes):
    assert project.write(named(id)).codes() == codes


def test_an_empty_id_is_no_mismatch(project):
    assert project.write(material(id="")).codes() == ["bad-spelling"]


def test_opacity_is_an_error_only_without_albedo(project):
    assert only(project.write(mapped(opacity=GREY)))["severity"] == "error"
    assert only(project.write(mapped(opacity=GREY, albedo=colour())))["severity"] == "warning"


def test_letter_case_is_named(project):
    project.write(mapped(albedo=colour()))
    (project.root / tex("albedo")).rename(project.root / FOLDER / "TEX_metal_plate_albedo.PNG")
    (project.root / FOLDER / "preview.jpg").rename(project.root / FOLDER / "Preview.jpg")
    assert project.codes() == ["preview-missing", "map-missing"]
    assert all("only in letter case" in each["message"] for each in project.findings())


def test_a_mistyped_file_name_is_one_finding_whose_fix_is_not_safe(project):
    project.write(mapped(albedo=colour()) | material(maps={"albedo": "tex_metal_plate_albeod.png"}))
    assert project.codes() == ["map-missing"]
    assert project.fixed(MANIFEST) == project.read(MANIFEST)
    assert project.fixed(MANIFEST, unsafe=True) == mapped(albedo=colour())[MANIFEST]


@pytest.mark.parametrize(
    ("changes", "unsafe"),
    [
        ({"tags": ["Metal"]}, False),
        ({"tags": ["metal", "metal"]}, False),
        ({"albedo_color": [0.6, "0.6", 0.7]}, False),
        ({"tags": "metal"}, True),
        ({"tags": []}, True),
        ({"delivery": None}, True),
        ({"id": "mat_metal_sheet"}, True),
        ({"ai_generated": "false"}, True),
    ],
)
def test_fixes_give_the_right_manifest(project, changes, unsafe):
    project.write(material(**changes))
    assert (project.fixed(MANIFEST) == project.read(MANIFEST)) is unsafe
    assert json.loads(project.fixed(MANIFEST, unsafe=True)) == json.loads(material()[MANIFEST])


def test_no_fix_denies_that_art_is_generated(project):
    project.write(material(ai_generated=True))
    assert project.fixed(MANIFEST, unsafe=True) == project.read(MANIFEST)


def test_a_long_list_of_mixed_items_is_still_searched_for_repeats(project):
    tags = ["metal", *({"n": n} for n in range(120))]
    assert "repeated-item" not in project.write(material(tags=tags)).codes()
    assert "repeated-item" in project.write(material(tags=[*tags, {"n": 7.0}])).codes()
