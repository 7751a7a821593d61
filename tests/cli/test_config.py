import pytest

from matls.formats.veduta.examples import vmat

FAULTY = vmat('"unlit": 1, "texture": "wood"', "wip/a") | vmat('"texture": "wood"', "b")
WIP = "assets/materials/wip/a.vmat"


def found(project, *arguments):
    return [
        (each["file"][-6], each["code"], each["severity"]) for each in project.findings(*arguments)
    ]


def test_levels_and_per_file_ignores(project):
    config = (
        '[rules]\nmissing-texture = "error"\n[per-file-ignores]\n"**/wip/**" = ["wrong-type"]\n'
    )
    project.write(FAULTY | {"matlint.toml": "\ufeff" + config.replace("\n", "\r\n")})
    assert found(project) == [("b", "missing-texture", "error"), ("a", "missing-texture", "error")]


def test_the_nearest_file_wins_and_the_command_line_wins_over_it(project):
    project.write(
        FAULTY
        | {
            "matlint.toml": '[rules]\nmissing-texture = "off"',
            "assets/materials/wip/matlint.toml": "",
        }
    )
    assert [each[0] for each in found(project)] == ["a", "a"]
    assert [each[1] for each in found(project, "--config", "matlint.toml")] == ["wrong-type"]
    assert [each[0] for each in found(project, "--select", "missing-texture")] == ["b", "a"]


@pytest.mark.parametrize(
    "pattern", ["assets/materials/wip/**", "wip", "./assets/materials/wip/", "a.vmat"]
)
def test_excludes_hold_for_files_named_directly(project, pattern):
    project.write(FAULTY)
    assert found(project, "--exclude", pattern, WIP) == []
    project.write({"matlint.toml": f'exclude = ["{pattern}"]'})
    assert [each[0] for each in found(project)] == ["b"]
    assert "the configuration excludes it" in project.run(WIP)[2]


def test_a_file_can_be_let_back_in(project):
    project.write(FAULTY | {"matlint.toml": 'exclude = ["assets/materials/**", "!a.vmat"]'})
    assert [each[0] for each in found(project)] == ["a", "a"]


def test_an_excluded_texture_still_exists(project):
    files = {"assets/textures/wood.vtex": "{", "matlint.toml": 'exclude = ["textures"]'}
    assert project.write(vmat('"texture": "wood"') | files).findings() == []


def test_formats_force_and_refuse_recognition(project):
    config = '[formats]\n"*.material.txt" = "veduta"\n"wip" = "none"'
    project.write(vmat('"unlit": 1', "wip/a") | {"x.material.txt": "{}", "matlint.toml": config})
    assert project.codes() == ["bad-header"]


@pytest.mark.parametrize(
    ("config", "says"),
    [
        ('\nexcldue = ["a"]', 'matlint.toml:2:1: unknown key "excldue"; did you mean "exclude"?'),
        ('[rules]\nmissing-textures = "off"', 'did you mean "missing-texture"?'),
        ('[rules]\nkey-case = "warn"', 'unknown level "warn"; did you mean "warning"?'),
        ("[rules]\nkey-case = false", 'want "off", "info", "warning" or "error"'),
        ('[formats]\n"*" = "vedutta"', 'did you mean "veduta"?'),
        ('exclude = "a"', "must be a list of strings"),
        ("rules = 1", "must be a table"),
        ("[veduta]\nx = 1", "there are none"),
        ("a\n", "matlint.toml:1:2: is not valid TOML"),
        ("# é".encode("cp1252"), "is not UTF-8"),
    ],
)
def test_a_faulty_configuration_stops_the_run(project, config, says):
    status, out, err = project.write(vmat() | {"matlint.toml": config}).run()
    assert (status, out) == (2, "")
    assert says in err
