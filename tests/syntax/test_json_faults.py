"""Each mistake that people type gives one finding, on the text to change."""

import pytest

PATH = "assets/materials/a.vmat"
HEADER = '{\n  "veduta": "material/1",\n  '


@pytest.mark.parametrize(
    ("rest", "code", "marked", "fixed"),
    [
        ('"unlit": true,\n}', "trailing-comma", ",", '"unlit": true\n}'),
        (
            '"unlit": true\n  "cull": "none"}',
            "missing-comma",
            '"cull"',
            '"unlit": true,\n  "cull": "none"}',
        ),
        (
            "'cull': 'none', 'unlit': true}",
            "invalid-json",
            "'cull'",
            '"cull": "none", "unlit": true}',
        ),
        ("“cull”: “none”}", "invalid-json", "“cull”", '"cull": "none"}'),
        ('unlit: true, cull: "none"}', "invalid-json", "unlit", '"unlit": true, "cull": "none"}'),
        ('"unlit": True}', "invalid-json", "True", '"unlit": true}'),
        ('"unlit":\u00a0true}', "invalid-json", "\u00a0", '"unlit": true}'),
        (
            '"alpha": "cutout", "cutoff": .5}',
            "invalid-json",
            ".5",
            '"alpha": "cutout", "cutoff": 0.5}',
        ),
        ('"albedo": #ff8800}', "invalid-json", "#ff8800", '"albedo": "#ff8800"}'),
        ('"unlit": true // a\n// b\n}', "json-comment", "// a", '"unlit": true\n\n}'),
        (
            '"cull": "none,\n  "unlit": true\n}',
            "invalid-json",
            '"none,',
            '"cull": "none",\n  "unlit": true\n}',
        ),
        ('"cull": "none, "unlit": true\n}', "invalid-json", '": true', None),
        ('"cull": "no\nne"}', "invalid-json", '"no', None),
        ('"cull":\n  "unlit": true}', "invalid-json", '"cull"', None),
        ('"cull" "none"}', "invalid-json", '"cull"', None),
        ('"grid": [1, 2}', "invalid-json", "}", None),
        ('"grid": [1', "invalid-json", "", None),
        ('"unlit": tru', "invalid-json", "", None),
        ('"alpha": "cutout", "cutoff": 0', "invalid-json", "", None),
        ('"cull": "none}', "invalid-json", "", None),
        ("unl", "invalid-json", "", None),
        ('"unlit": true,,}', "trailing-comma", ",", '"unlit": true}'),
        (
            '"alpha": "cutout", "cutoff": 0,05}',
            "invalid-json",
            ",",
            '"alpha": "cutout", "cutoff": 0.05}',
        ),
        ('"unlit": true}// a', "json-comment", "// a", '"unlit": true}'),
        ('"texture": "a\\b\\c"}', "invalid-json", "\\c", None),
        ('"cull": "none", "cull": "none"}', "duplicate-key", '"cull"', '"cull": "none"}'),
    ],
)
def test_one_mistake_gives_one_finding(project, rest, code, marked, fixed):
    assert project.write({PATH: HEADER + rest}).marked() == [(code, marked)]
    if fixed:
        assert project.fixed(PATH, unsafe=True) == HEADER + fixed


def test_text_around_the_value_is_one_mistake(project):
    project.write({PATH: '```json\n{"veduta": "material/1"}\n```'})
    assert project.marked() == [("invalid-json", "```json")]


def test_the_rest_of_a_broken_file_is_still_checked(project):
    project.write({PATH: HEADER + '"cull": "no,\n  "filter": "cubic"\n}'})
    assert project.marked() == [("invalid-json", '"no,'), ("unknown-value", '"cubic"')]
