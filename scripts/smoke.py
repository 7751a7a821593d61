"""Tries an installed matls on the examples: `ITS/bin/python -m scripts.smoke`.

It uses only the two commands, from outside the checkout, so a file left out of the package shows.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from benchmarks.lsp_client import Client
from benchmarks.timing import program


def _status_and_codes(folder: str) -> tuple[int, set[str]]:
    command = [program("matlint"), "--no-cache", "--output-format", "json", folder]
    done = subprocess.run(command, capture_output=True, check=False)
    findings = json.loads(done.stdout)["findings"]
    return done.returncode, {each["code"] for each in findings if each["severity"] != "info"}


def _try_commands(examples: Path) -> None:
    for project in sorted(examples.iterdir()):
        status, codes = _status_and_codes(str(project))
        assert (status, bool(codes)) == ((1, True) if project.name == "faulty" else (0, False)), (
            project,
            codes,
        )
    with Client([program("matls")]) as client:
        client.initialize(examples / "faulty")
        client.open("untitled:a.vmat", '{"veduta": "material/1",}')
        client.published("untitled:a.vmat")
        (diagnostic,) = client.diagnostics["untitled:a.vmat"]
        assert diagnostic["code"] == "trailing-comma"
        assert "rules.md#L" in diagnostic["codeDescription"]["href"]


def main() -> None:
    checkout = Path(__file__).resolve().parent.parent
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.chdir(scratch)
        _try_commands(Path(shutil.copytree(checkout / "examples", Path(scratch, "examples"))))
        os.chdir(checkout)
    print(f"{program('matlint')} and matls work")


if __name__ == "__main__":
    main()
