"""10,000 edits with files coming and going: memory must stay flat, and the findings right."""

from __future__ import annotations

import json
import random
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.engines import veduta
from benchmarks.lsp_client import Client
from benchmarks.timing import Row, program

_EDITS = 10_000
_WARM_UP = 2_000
_WARNING = 2
# The server checks other files only in the gaps between messages.
_PAUSE_SECONDS = 0.01


def rows(scratch: Path, seed: int) -> Iterator[Row]:
    rng = random.Random(seed)
    veduta.write_project(scratch, 500, seed, faulty_share=0.02)
    edited = veduta.write_material(scratch).path
    texture = min(scratch.rglob("*.vtex")).read_text()
    with Client([program("matls")]) as client:
        client.initialize(scratch)
        client.open(edited.as_uri(), text := edited.read_text())
        warm = 0.0
        for version in range(1, _EDITS + 1):
            text = json.dumps(
                {"veduta": "material/1", "texture": f"new{version // 10}", "cull": str(version)}
            )
            client.edit(edited.as_uri(), version, text)
            position = {"line": 0, "character": text.index("new") + 2}
            params = {"textDocument": {"uri": edited.as_uri()}, "position": position}
            client.ask(rng.choice(("textDocument/hover", "textDocument/completion")), params)
            if version % 10 == 0:
                _churn(scratch / "assets", version // 10, texture, text)
                time.sleep(_PAUSE_SECONDS)
            if version == _WARM_UP:
                warm = client.megabytes()
        edited.write_text(text)
        differences = _differences(client, scratch)
        end = client.megabytes()
    figure = f"{warm:.1f} MB after {_WARM_UP:,} edits, {end:.1f} MB after {_EDITS:,}"
    yield Row("The server's memory", figure, "within 5%", end < warm * 1.05)
    yield Row("Findings unlike a fresh `matlint`'s", str(differences), "0", not differences)


def _churn(assets: Path, number: int, texture: str, material: str) -> None:
    for kind, suffix, text in (("textures", "vtex", texture), ("materials", "vmat", material)):
        folder = assets / kind / f"batch{number // 5}"
        folder.mkdir(exist_ok=True)
        (folder / f"new{number}.{suffix}").write_text(text)
        shutil.rmtree(assets / kind / f"batch{number // 5 - 3}", ignore_errors=True)


def _differences(client: Client, root: Path) -> int:
    command = [program("matlint"), "--output-format", "json"]
    report = json.loads(subprocess.run(command, cwd=root, capture_output=True, check=False).stdout)
    wanted = {
        ((root / each["file"]).as_uri(), each["line"] - 1, each["code"])
        for each in report["findings"]
    }
    deadline = time.monotonic() + 15
    while True:
        client.ask("workspace/symbol", {"query": "nothing is called this"})
        shown = {
            (uri, each["range"]["start"]["line"], each["code"])
            for uri, diagnostics in client.diagnostics.items()
            for each in diagnostics
            if each["severity"] <= _WARNING  # The open file also has advice.
        }
        if shown == wanted or time.monotonic() > deadline:
            return len(shown ^ wanted)
        time.sleep(0.2)
