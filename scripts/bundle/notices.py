"""Gathers the licences of all that a bundle carries."""

from __future__ import annotations

import re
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
    return _section(f"{package.name} {package.version}", package.license, texts)


def _of_library(library: Distribution) -> str:
    title = f"{library.name} {library.version}"
    texts = (Path(str(each.locate())) for each in library.files or () if _IS_NOTICE(str(each)))
    return _section(title, next(_licence_names(library), ""), texts)


def _licence_names(library: Distribution) -> Iterator[str]:
    for key in ("License-Expression", "License"):
        yield from library.metadata.get_all(key) or ()
    classifiers = library.metadata.get_all("Classifier") or ()
    yield from (each for each in classifiers if each.startswith("License"))
