"""The rules about where a source is and what it is called, which need no look inside it."""

from __future__ import annotations

import os

from matls.core.findings import ERROR, WARNING, Finding, Fix, Move, Related, Rule
from matls.core.text import printable, quoted
from matls.formats.base import FixedFindingKind, Kind
from matls.formats.veduta.examples import manifest, source, vmat
from matls.formats.veduta.project import SCENARIO, Placement, SourceType, known_project, relative
from matls.formats.veduta.spelling import name_fault, tidied_name
from matls.workspace.file import File
from matls.workspace.paths import parts_below

BAD_FILE_NAME = Rule(
    "bad-file-name",
    ERROR,
    """An asset's name is its file name without the suffix, so that must be a valid name: 1 to 64
    characters from `a-z`, `0-9`, `_` and `-`, starting with a letter or a digit. Hidden files are
    read too, and fail.""",
    bad=vmat(name="Old Crate"),
    good=vmat(name="old_crate"),
    format="veduta",
)
DUPLICATE_NAME = Rule(
    "duplicate-name",
    ERROR,
    """Two things of one sort have the same name. In Veduta an asset's name is its file name,
    whatever its folder; the first by path owns the name, and the others are not opened.""",
    bad=vmat() | vmat(name="props/crate"),
    good=vmat() | vmat(name="props/small_crate"),
    format="veduta",
)
OLD_SUFFIX = Rule(
    "old-suffix",
    ERROR,
    """Before v2.0.0-rc.8 sources were called `.mat.json`, `.tex.json` and so on. One such file
    makes the engine refuse the whole project. `veduta upgrade` renames them all.""",
    bad=manifest() | source("material", "assets/materials/crate.mat.json"),
    good=manifest() | vmat(),
    format="veduta",
)
NOT_LOADED = Rule(
    "not-loaded",
    WARNING,
    """The engine will never read this file: it is outside its type's folder, in a hidden or linked
    one, or its suffix is in the wrong letter case. Its contents are not checked.""",
    bad=manifest() | source("material", "assets/textures/crate.vmat"),
    good=manifest() | vmat(),
    format="veduta",
)


def _renaming(file: File, name: str) -> Fix:
    return Fix(f"Rename the file to {printable(name)}", Move(os.path.join(file.folder, name)))


def kind_in_place(file: File, source: SourceType) -> Kind:
    """The kind of a file that has its type's suffix and is in its type's folder."""
    name = file.name[: -len(source.suffix)]
    if not name:
        return _not_loaded(source, "nothing stands before its suffix")
    project = known_project(file)
    owner = file.workspace.entry(source.repeated, project, file.name)
    if owner in (None, file.folder) or source is SCENARIO:
        return named(file, source)
    path = os.path.join(str(owner), file.name)
    shown = printable("/".join(parts_below(project.assets, path) or ()))
    message = (
        f"the {source.noun} name {quoted(name)} is taken by {shown}: an asset's name is its file"
        " name, whatever its folder, so it must be unique"
    )
    related = [Related("this file has the name", path=path)]
    return FixedFindingKind(
        source.kind.title, Finding(DUPLICATE_NAME, None, message, related=related)
    )


def named(file: File, source: SourceType) -> Kind:
    """The source's kind, noting if the file's name is no asset's name."""
    name = file.name.rpartition(".")[0]
    if source is not SCENARIO and (fault := name_fault(name)):
        tidy = tidied_name(name.lstrip("."))
        hint = f"; rename it to {tidy}{source.suffix}" if tidy else ""
        fixes = [_renaming(file, tidy + source.suffix)] if tidy else []
        message = f"file name: {source.noun} {fault}{hint}"
        file.remarks = [Finding(BAD_FILE_NAME, None, message, fixes=fixes)]
    return source.kind


def old_suffix(file: File, source: SourceType) -> Kind:
    renamed = file.name.removesuffix(source.old_suffix or "") + source.suffix
    message = (
        f"sources are named <name>{source.suffix} since v2.0.0-rc.8, and the engine refuses a"
        f" project with an older name; rename it to {printable(renamed)}, or run veduta upgrade"
    )
    return FixedFindingKind(
        f"Veduta {source.noun}",
        Finding(OLD_SUFFIX, None, message, fixes=[_renaming(file, renamed)]),
    )


def not_loaded(file: File, source: SourceType, placement: Placement) -> Kind:
    if placement.obstacle:
        return _not_loaded(source, placement.obstacle)
    name = file.name.rpartition(".")[0] + source.suffix
    if placement.holds is source:
        return _not_loaded(
            source, f"the suffix must be {source.suffix}, in lower case", _renaming(file, name)
        )
    project = known_project(file)
    home = printable(relative(project, source.home(project)))
    return _not_loaded(
        source,
        f"it reads {source.folder} only under {home}",
        Fix(f"Move the file to {home}", Move(os.path.join(source.home(project), name))),
    )


def _not_loaded(source: SourceType, reason: str, *fixes: Fix) -> Kind:
    finding = Finding(NOT_LOADED, None, f"the engine never loads this file: {reason}", fixes=fixes)
    return FixedFindingKind(f"Veduta {source.noun}", finding)
