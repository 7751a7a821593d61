import re
import shutil
import subprocess

from tests.support import REPOSITORY

PLUGIN = REPOSITORY / "editors/nvim"


def _version():
    if not shutil.which("nvim"):
        return ()
    banner = subprocess.run(["nvim", "--version"], capture_output=True, text=True, check=True)
    return tuple(map(int, re.search(r"v(\d+)\.(\d+)", banner.stdout).groups()))


def test_a_working_day_in_neovim(game, environment, need):
    need(_version() >= (0, 11), "Neovim 0.11 or newer is not on the PATH")
    script = REPOSITORY / "tests/editors/neovim.lua"
    command = ["nvim", "--headless", "--clean", "-n", "--cmd", f"set rtp^={PLUGIN}"]
    run = subprocess.run(
        [*command, "-c", f"luafile {script}"],
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=180,
        check=False,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert game.read("assets/materials/crate.vmat").count('"boards"') == 1
    assert game.findings() == []
