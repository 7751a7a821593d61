import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import REPOSITORY

EXTENSION = REPOSITORY / "editors/vscode"


@pytest.fixture
def play(game, environment, need, tmp_path):
    """Runs a scenario of `editors/vscode/test/scenarios.ts`."""
    need(os.environ.get("CODE_SERVER"), "CODE_SERVER does not name a code-server to run VS Code")
    need(shutil.which("chromium"), "chromium is not on the PATH")
    need((EXTENSION / "matls.vsix").exists(), "the extension is not packaged")
    environment |= {
        "PROJECT": str(game.root),
        "VSIX": str(EXTENSION / "matls.vsix"),
        "CHROMIUM": shutil.which("chromium"),
        "SCREENSHOTS": os.environ.get("SCREENSHOTS", str(tmp_path)),
    }

    def run(scenario, **changes):
        done = subprocess.run(
            ["npm", "run", "--silent", "scenario", "--", scenario],
            cwd=EXTENSION,
            env=environment | changes,
            capture_output=True,
            text=True,
            timeout=600,
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr

    return run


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


def test_a_missing_server_is_explained(play):
    folders = os.environ["PATH"].split(os.pathsep)
    play(
        "missing",
        PATH=os.pathsep.join(each for each in folders if not Path(each, "matls").exists()),
    )
