"""Tries matls on the examples: `python -m scripts.smoke [FOLDER OF THE COMMANDS]`.

It uses only the two commands, from outside the checkout and with nothing on the PATH, so a file
left out of the package shows. With no folder, it tries those of this Python's environment.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from benchmarks.lsp_client import Client

_BROKEN_SHADER = "// @shader post\nfn effect(color: vec4f, uv: vec2f) -> vec4f { return uv; }\n"


def _status_and_codes(matlint: str, *arguments: str | Path) -> tuple[int, set[str]]:
    command = [matlint, "--no-cache", "--output-format", "json", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, check=False)
    assert done.stdout, done.stderr
    findings = json.loads(done.stdout)["findings"]
    return done.returncode, {each["code"] for each in findings if each["severity"] != "info"}


def _try_command(matlint: str, examples: Path) -> None:
    for project in sorted(examples.iterdir()):
        status, codes = _status_and_codes(matlint, project)
        expected = (1, True) if project.name == "faulty" else (0, False)
        assert (status, bool(codes)) == expected, (project, codes)
    page = examples / "report.html"
    subprocess.run([matlint, "report", "-o", page, examples], check=True, capture_output=True)
    assert "data:image/webp" in page.read_text("utf-8")
    shader, material = examples / "cassé.wgsl", examples / "virgule.vmat"
    shader.write_text(_BROKEN_SHADER)
    assert _status_and_codes(matlint, shader) == (1, {"wgsl-error"})
    material.write_bytes(b'{"veduta": "material/1",}\r\n')
    assert _status_and_codes(matlint, "--fix", material) == (0, set())
    assert material.read_bytes() == b'{"veduta": "material/1"}\r\n'


def _try_pattern_worker(matlint: str, project: Path) -> None:
    """Only Python's own matching knows `(?P=name)`, and that runs in another process."""
    schema = project / "tools/schema/material.schema.json"
    for test, expected in (("!", (0, set())), ("=", (1, {"bad-spelling"}))):
        rule = {"pattern": f"^(?P<first>m)(?{test}(?P=first))"}
        schema.write_text(json.dumps({"properties": {"id": rule}}))
        assert _status_and_codes(matlint, project) == expected
    schema.unlink()


def _try_server(matls: str, examples: Path) -> None:
    with Client([matls]) as client:
        deadline = threading.Timer(300, client.process.kill)
        deadline.daemon = True
        deadline.start()
        client.initialize(examples / "dyingstar")
        client.open("untitled:a.vmat", '{"veduta": "material/1",}')
        client.published("untitled:a.vmat")
        (diagnostic,) = client.diagnostics["untitled:a.vmat"]
        assert diagnostic["code"] == "trailing-comma"
        # Decoding loads numpy while the server waits for a message, and then the watch must work.
        image = next(examples.glob("dyingstar/**/tex_*.png"))
        manifest = image.with_name("material.json").as_uri()
        sound = image.read_bytes()
        image.write_bytes(sound[:60])
        client.published(manifest, lambda found: "map-unreadable" in str(found))
        image.write_bytes(sound)
        client.published(manifest, lambda found: "map-unreadable" not in str(found))
        client.ask("shutdown")
        client.send(method="exit")
        assert client.process.wait(60) == 0


def main() -> None:
    checkout = Path(__file__).resolve().parent.parent
    folder = os.path.abspath(sys.argv[1] if sys.argv[1:] else os.path.dirname(sys.executable))
    matlint, matls = (shutil.which(each, path=folder) or each for each in ("matlint", "matls"))
    os.environ["PATH"] = ""
    if Path(folder, "runtime").exists():
        # A bundle must not heed what was meant for another Python.
        os.environ.update(PYTHONHOME="none", PYTHONINSPECT="1", PYTHONHASHSEED="none")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.chdir(scratch)
        examples = Path(shutil.copytree(checkout / "examples", Path(scratch, "examples"))).resolve()
        _try_command(matlint, examples)
        _try_pattern_worker(matlint, examples / "dyingstar")
        _try_server(matls, examples)
        os.chdir(checkout)
    print("matlint and matls work")


if __name__ == "__main__":
    main()
