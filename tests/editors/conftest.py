"""Both editors, and the project that they are tried on."""

import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.editors.neovim import Neovim, installed_version
from tests.support import EXTENSION

LIBRARY = "assets/_universe/_shared/materials"


def _planks():
    image = Image.new("RGB", (64, 64))
    image.putdata(
        [
            (60, 35, 15) if y % 16 == 0 else (170 + (x * 7 + y * y) % 23, 115 + y % 16, 60)
            for y in range(64)
            for x in range(64)
        ]
    )
    encoded = io.BytesIO()
    image.save(encoded, "PNG")
    return encoded.getvalue()


def _material(*members):
    return "{\n  " + ",\n  ".join(['"veduta": "material/1"', *members]) + "\n}\n"


@pytest.fixture
def game(project):
    manifest = {
        "id": "mat_metal_hull",
        "display_name": "Hull",
        "tags": ["metal", "worn"],
        "physical_size_m": [1, 1],
        "albedo_color": [0.5, 0.5, 0.6],
        "license": "CC0-1.0",
        "author": "The art team",
        "ai_generated": False,
        "delivery": {"type": "hosted", "version": 1},
        "maps": {},
    }
    lines = ",\n  ".join(f"{json.dumps(key)}: {json.dumps(each)}" for key, each in manifest.items())
    image = '{"veduta": "texture/1", "size": [64, 64], "layers": [{"type": "image", "path": "%s"}]}'
    return project.write(
        {
            "veduta.json": '{"veduta": "project/1", "name": "game", "engine": "v2.0.0"}',
            "assets/textures/planks.png": _planks(),
            "assets/textures/planks.vtex": image % "textures/planks.png",
            "assets/textures/plaster.vtex": image % "textures/planks.png",
            "assets/materials/crate.vmat": _material('"albedo": "#e0b080"', '"texture": "planks"'),
            "assets/materials/fence.vmat": _material('"texture": ""'),
            "assets/materials/leaf.vmat": _material('"é🌿": 1, "alpha": "transparent"'),
            "assets/materials/wall.vmat": _material('"texture": "moss"'),
            "shaders/glow.wgsl": (
                "// @shader sprite2d\n// @uniform tint: vec3f = 1, 0.5, 0\n\n"
                "fn effect(color: vec4f, uv: vec2f) -> vec4f {\n"
                "    return vec4f(color.rgb * mu.tint, color.a);\n}\n"
            ),
            f"{LIBRARY}/mat_metal_hull/material.json": f"{{\n  {lines}\n}}\n",
            f"{LIBRARY}/mat_metal_hull/preview.jpg": b"",
        }
    )


@pytest.fixture
def environment(tmp_path):
    """With this environment's `matls` first on the PATH, and the editor's state kept apart."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return {**os.environ, "PATH": path, "XDG_STATE_HOME": str(tmp_path / "state")}


@pytest.fixture
def need():
    """Skips for lack of an editor, unless the editors were installed for this run."""

    def check(is_there, reason):
        if not is_there:
            stop = pytest.fail if os.environ.get("MATLS_REQUIRE_EDITORS") else pytest.skip
            stop(f"{reason}; see docs/development.md")

    return check


@pytest.fixture
def neovim_is_there(need):
    need(installed_version() >= (0, 11), "Neovim 0.11 or newer is not on the PATH")


@pytest.fixture
def neovim(project, environment, neovim_is_there):
    started = Neovim(environment)
    yield started
    started.quit()


@pytest.fixture
def play(project, environment, need, tmp_path):
    """Runs a scenario of a script in `editors/vscode/test`, with no `matls` on the PATH."""
    need(os.environ.get("CODE_SERVER"), "CODE_SERVER does not name a code-server to run VS Code")
    need(shutil.which("chromium"), "chromium is not on the PATH")
    need(os.environ.get("BUNDLED_VSIX"), "BUNDLED_VSIX does not name an extension with its server")
    folders = os.environ["PATH"].split(os.pathsep)
    variables = environment | {
        "PATH": os.pathsep.join(each for each in folders if not Path(each, "matls").exists()),
        "PROJECT": str(project.root),
        "VSIX": os.path.abspath(os.environ["BUNDLED_VSIX"]),
        "CHROMIUM": shutil.which("chromium"),
        "SCREENSHOTS": os.environ.get("SCREENSHOTS", str(tmp_path)),
    }

    def run(scenario="", script="scenarios", **changes):
        bundle = ["--bundle", "--platform=node", "--packages=external", "--outdir=build"]
        for command in (
            ["node_modules/.bin/esbuild", f"test/{script}.ts", *bundle],
            ["node", f"build/{script}.js", scenario],
        ):
            done = subprocess.run(
                command,
                cwd=EXTENSION,
                env=variables | changes,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                timeout=600,
                check=False,
            )
            assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture
def plain_vsix(need):
    """The extension without a server inside."""
    need((EXTENSION / "matls.vsix").exists(), "the plain extension is not packaged")
    return str(EXTENSION / "matls.vsix")
