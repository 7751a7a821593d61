import json
from pathlib import Path

from tests.editors import keystrokes


def test_a_working_day_in_vscode(game, play):
    play("working-day")
    assert game.read("assets/materials/fence.vmat").count('"timber"') == 1
    assert game.findings() == []


def test_an_untrusted_workspace_starts_no_program_of_its_own(game, play, tmp_path):
    witness = tmp_path / "started"
    script = f"#!/bin/sh\ntouch '{witness}'\n"
    settings = '{"matls.path": "tools/matls"}'
    game.write(
        {".venv/bin/matls": script, "tools/matls": script, ".vscode/settings.json": settings}
    )
    for name in (".venv/bin/matls", "tools/matls"):
        Path(name).chmod(0o755)
    play("untrusted")
    assert not witness.exists()


def test_a_build_with_no_server_inside_says_so(game, play, plain_vsix):
    play("missing", VSIX=plain_vsix)


def test_typing_leaves_the_right_file(project, play):
    keystrokes.set_up(project)
    cases = [
        {"file": case.file, "at": keystrokes.cursor(case), "steps": case.steps}
        for case in keystrokes.COMPLETIONS
    ]
    play("completions", CASES=json.dumps(cases))
    saved = {case.name: project.read(case.file) for case in keystrokes.COMPLETIONS}
    assert saved == {case.name: case.after for case in keystrokes.COMPLETIONS}


def test_a_whole_file_comes_out_as_typed(project, play):
    # The editor would indent and close brackets, which the typed text does already.
    settings = {"editor.autoIndent": "none", "editor.autoClosingBrackets": "never"}
    keystrokes.set_up(project).write({".vscode/settings.json": json.dumps(settings)})
    play("whole-files", CASES=json.dumps(keystrokes.WHOLE_FILES))
    for name, text in keystrokes.WHOLE_FILES.items():
        assert list(map(str.strip, project.read(name).split("\n"))) == [
            line.strip() for line in text.split("\n")
        ]


def test_files_that_vanish_under_their_tabs(game, play):
    play("vanishing")
    assert not Path("assets/textures/planks.vtex").exists()
    assert game.findings("assets/materials/crate.vmat", "assets/textures") == []


def test_other_tools_files_are_as_they_were_without_the_extension(game, play, tmp_path):
    others = {
        "valve.vmat": 'Layer0\n{\n\tshader "complex.vfx"\n\tg_vColorTint "#ff8000"\n}\n',
        "sandbox.vtex": '{\n  "Images": ["a.png"],\n  "InputColorSpace": "#ff8000"\n}\n',
        "bevy.wgsl": "#import bevy_pbr::forward_io\n// #ff8000\n@fragment fn fragment() {}\n",
        "unity.shader": 'Shader "Lit" {\n  // #ff8000\n}\n',
        "ogre.material": "material Moss\n{\n  // #ff8000\n}\n",
    }
    game.write({f"others/{name}": text for name, text in others.items()})
    seen = [tmp_path / "with.json", tmp_path / "without.json"]
    play("looking", CASES=json.dumps(list(others)), SEEN=str(seen[0]))
    play("looking", CASES=json.dumps(list(others)), SEEN=str(seen[1]), VSIX="")
    with_us, without = (json.loads(each.read_text()) for each in seen)
    assert with_us == without
    assert without["bevy.wgsl"]["swatches"] == 1


def test_the_server_starts_when_a_folder_gains_its_first_material(game, play, tmp_path):
    empty = tmp_path / "empty"
    empty.mkdir()
    (empty / "notes.txt").touch()
    play("first-material", PROJECT=str(empty), CASES=json.dumps(str(game.root)))
