"""Gathers the licences of all that a bundle carries."""

from __future__ import annotations

import json
import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from scripts.bundle.registries import Package

_IS_NOTICE = re.compile(
    r"(?i)(?:licen[sc]e|copying|notice|authors)[^/]*(?<!\.py)(?<!\.pyc)$"
).search


def notices(packages: Iterable[Package], site: Path, *, with_launcher: bool) -> str:
    libraries = [*distributions(path=[str(site)]), *[distribution("distlib")] * with_launcher]
    sections = [*map(_of_package, packages), *map(_of_library, libraries)]
    return "matls carries the following software.\n\n" + "".join(sorted(sections, key=str.lower))


def _section(title: str, license: str, texts: Iterable[Path]) -> str:
    bodies = (each.read_text("utf-8", "replace").strip() for each in texts if each.is_file())
    return "\n\n".join([f"==== {title} ====", license, *dict.fromkeys(bodies)]) + "\n\n\n"


def _of_package(package: Package) -> str:
    texts = sorted(package.folder.glob("info/licenses/**/*"))
    texts = [each for each in texts if each.suffix.lower() not in (".docx", ".rtf")]
    return _section(f"{package.name} {package.version}", package.license, texts)


def _of_library(library: Distribution) -> str:
    title = f"{library.name} {library.version}"
    texts = (Path(str(each.locate())) for each in library.files or () if _IS_NOTICE(str(each)))
    names = [next(_licence_names(library), ""), *sorted(set(_compiled_in(library)))]
    return _section(title, "\n".join(names), texts)


def _compiled_in(library: Distribution) -> Iterator[str]:
    """From the bills of materials in its wheel."""
    for each in library.files or ():
        if each.parent.name == "sboms":
            bill = json.loads(each.read_text("utf-8"))
            for part in [bill["metadata"].get("component", {}), *bill.get("components", ())]:
                terms = [
                    one["expression"] for one in part.get("licenses", ()) if "expression" in one
                ]
                if terms:
                    author = f", by {part['author']}" if part.get("author") else ""
                    yield f"Holds {part['name']}{author}: {', '.join(terms)}"


def extension_notices(extension: Path) -> str:
    """The npm packages that are built into the extension's script."""
    command = [shutil.which("npm") or "npm", "ls", "--omit=dev", "--all", "--parseable"]
    listed = subprocess.run(command, cwd=extension, capture_output=True, text=True, check=True)
    sections = []
    for folder in map(Path, listed.stdout.splitlines()[1:]):
        facts = json.loads((folder / "package.json").read_text("utf-8"))
        texts = sorted(each for each in folder.iterdir() if _IS_NOTICE(each.name))
        sections.append(_section(f"{facts['name']} {facts['version']}", facts["license"], texts))
    heading = "The extension carries the following software; server/ lists the server's.\n\n"
    return heading + "".join(sorted(sections))


def _licence_names(library: Distribution) -> Iterator[str]:
    for key in ("License-Expression", "License"):
        yield from library.metadata.get_all(key) or ()
    classifiers = library.metadata.get_all("Classifier") or ()
    yield from (each for each in classifiers if each.startswith("License"))
