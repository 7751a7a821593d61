"""Packages the VS Code extension with a bundle inside it."""

from __future__ import annotations

import shutil
import subprocess
import tempfile
from pathlib import Path

from scripts.bundle.notices import extension_notices
from scripts.bundle.targets import CHECKOUT, Target

_SOURCE = CHECKOUT / "editors/vscode"


def package_extension(target: Target, bundle: Path, output: Path) -> None:
    npm = shutil.which("npm") or "npm"
    if not (_SOURCE / "node_modules").exists():
        quietly = ["--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"]
        subprocess.run([npm, "install", "--ignore-scripts", *quietly], cwd=_SOURCE, check=True)
    subprocess.run([npm, "run", "--silent", "build"], cwd=_SOURCE, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        staged = Path(scratch, "extension")
        shutil.copytree(_SOURCE, staged, ignore=shutil.ignore_patterns("node_modules", "*.vsix"))
        shutil.copytree(bundle, staged / "server")
        shutil.copy(CHECKOUT / "LICENSE", staged)
        (staged / "THIRD-PARTY-NOTICES.txt").write_text(extension_notices(_SOURCE), "utf-8")
        vsce = ["node", str(_SOURCE / "node_modules/@vscode/vsce/vsce"), "package"]
        options = ["--no-dependencies", "--allow-missing-repository", "--target", target.name]
        # Its search for secrets would spend minutes on the libraries' files.
        options += ["--allow-package-all-secrets", "--allow-package-env-file"]
        command = [*vsce, *options, "-o", str(output)]
        subprocess.run(command, cwd=staged, check=True, stdout=subprocess.DEVNULL)
