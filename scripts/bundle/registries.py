"""Fetches other people's builds for any target, unpacked and unchanged."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from scripts.bundle.targets import CHECKOUT, PYTHON, Target

# Kept between builds, so that each package is downloaded once.
DOWNLOADS = CHECKOUT / ".tools/downloads"
_OLDEST_SYSTEMS = {"OSX": "11", "GLIBC": "2.28", "WIN": "10"}


class Package(NamedTuple):
    name: str
    version: str
    license: str
    folder: Path


def from_conda_forge(target: Target, wanted: str) -> list[Package]:
    """A package and all that it needs; nothing if there is none for the target.

    They are not installed, which would write paths into them and so void macOS's signatures.
    """
    root = DOWNLOADS / "conda"
    command = ["micromamba", "create", "-y", "-q", "--json", "--download-only", "-r", str(root)]
    command += ["--override-channels", "-c", "conda-forge"]
    systems = {f"CONDA_OVERRIDE_{name}": version for name, version in _OLDEST_SYSTEMS.items()}
    with tempfile.TemporaryDirectory() as scratch:
        done = subprocess.run(
            [*command, "-p", os.path.join(scratch, "unused"), "--platform", target.conda, wanted],
            env=os.environ | systems | {"CONDA_PKGS_DIRS": str(root / target.conda)},
            capture_output=True,
            text=True,
            check=False,
        )
    if "solver_problems" in done.stdout:
        return []
    if done.returncode:
        raise SystemExit(f"micromamba could not fetch {wanted}:\n{done.stdout}{done.stderr}")
    folders = {
        each.parent.parent.name: each.parent.parent for each in _indexes(root / target.conda)
    }
    return [
        Package(
            name, version, each.get("license", ""), folders[f"{name}-{version}-{each['build']}"]
        )
        for each in json.loads(done.stdout)["actions"]["LINK"]
        for name, version in [(each["name"], each["version"])]
    ]


def _indexes(cache: Path) -> list[Path]:
    """Newer releases of micromamba keep each package below the address that it came from."""
    return [*cache.glob("*/info/index.json"), *cache.glob("*/*/*/*/*/info/index.json")]


def from_debian(architecture: str, name: str, into: Path, *, with_dependencies: bool) -> None:
    """Unpacks a package of this machine's Debian release, apart from the system."""
    state = DOWNLOADS / f"debian-{architecture}"
    archives = state / name
    for folder in (state / "lists/partial", archives / "partial", into):
        folder.mkdir(parents=True, exist_ok=True)
    (state / "nothing-installed").touch()
    settings = {
        "APT::Architecture": architecture,
        "APT::Architectures": architecture,
        "APT::Sandbox::User": "root",
        "Dir::Cache": state,
        "Dir::Cache::archives": archives,
        "Dir::State::lists": state / "lists",
        "Dir::State::status": state / "nothing-installed",
    }
    apt = ["apt-get", "-qq", *(f"-o{key}={value}" for key, value in settings.items())]
    if not any(archives.glob("*.deb")):
        fetch = ["-yd", "--no-install-recommends", "install"] if with_dependencies else ["download"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, *fetch, name], cwd=archives, check=True)
    for archive in archives.glob("*.deb"):
        subprocess.run(["dpkg-deb", "-x", archive, into], check=True)


def from_pypi(target: Target, wanted: Sequence[str], into: Path) -> None:
    command = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--target", str(into)]
    command += ["--python-platform", target.wheels, "--python-version", PYTHON]
    command += ["--only-binary", ":all:", "--link-mode", "copy"]
    subprocess.run([*command, *wanted], check=True)
