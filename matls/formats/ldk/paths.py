"""The shape of an asset path, and its rules."""

from __future__ import annotations

import posixpath
import re

from matls.core.findings import ERROR, INFO, WARNING, Finding, Fix, Rule, Set, Unverified, value_at
from matls.core.spelling import did_you_mean
from matls.core.text import listed, quoted, with_article
from matls.formats.ldk import contents
from matls.formats.ldk.assets import IMAGES, Assets
from matls.formats.ldk.examples import ALBEDO, material, scene, textured
from matls.formats.ldk.policy import change_to
from matls.formats.ldk.run_tree import project_of
from matls.shapes import Text
from matls.workspace.file import File
from matls.workspace.names import missing_name

_MOST_LISTED = 3
_UNESCAPED = str.maketrans({"\t": "/t", "\n": "/n", "\r": "/r"})
_USES_MATERIAL = scene('material_asset: "assets/hero.material"')

BAD_ASSET_PATH = Rule(
    "bad-asset-path",
    ERROR,
    """An asset path starts at the run tree and has `/` between its parts. It has at most 511 bytes,
    no `\\` and no `:`, and no part of it is empty, `.` or `..`. Earlier versions of LDK's editor
    wrote backslashes, which the engine now refuses.""",
    bad=textured('material_texture: "assets\\\\hero.png"'),
    good=textured(ALBEDO),
    format="ldk",
)
IMAGE_NOT_FOUND = Rule(
    "image-not-found",
    WARNING,
    """Neither the run tree nor a package has this image, so the engine draws a magenta checker or a
    neutral map. Paths start at the run tree, not beside the file. It is only advice where the image
    is likely to be in a package that matlint cannot read.""",
    bad=textured('material_texture: "hero.png"'),
    good=textured(ALBEDO),
    format="ldk",
)
MATERIAL_NOT_FOUND = Rule(
    "material-not-found",
    WARNING,
    """Neither the run tree nor a package has this material, so the engine draws a checker. It is
    only advice where the material is likely to be in a package that matlint cannot read.""",
    bad=_USES_MATERIAL,
    good={**_USES_MATERIAL, **material(4)},
    format="ldk",
)
PATH_CASE = Rule(
    "path-case",
    WARNING,
    """A path differs from the file's in letter case alone. Windows finds the file, and Linux does
    not.""",
    bad=textured('material_texture: "assets/Hero.png"'),
    good=textured(ALBEDO),
    format="ldk",
)


class AssetPath(Text):
    """With `may_be_empty`, `""` stands for no file."""

    def __init__(self, files: Assets, missing: Rule, *, may_be_empty: bool = False) -> None:
        description = f"the path of {with_article(files.noun)} from the run tree, in double quotes"
        super().__init__(description, self._judge)
        self.namespace = self._files = files
        self._missing = missing
        self._may_be_empty = may_be_empty

    def _judge(self, path: str, file: File) -> Finding | None:
        if not path and self._may_be_empty:
            return None
        if fault := self._files.fault(path):
            return Finding(BAD_ASSET_PATH, value_at(), fault, fixes=self._respellings(path, file))
        if project_of(file) is None:
            return None
        if contents.exists(file, path):
            return self.judge_file(path, file)
        return self.judge_absence(path, file)

    def judge_file(self, path: str, file: File) -> Finding | None:
        """The finding for a file that is there."""
        return None

    def judge_absence(self, path: str, file: File) -> Finding | None:
        return wrong_case(path, file) or self.not_found(path, file)

    def not_found(self, path: str, file: File) -> Finding:
        finding = self._missing_for_certain(path, file)
        if unseen := contents.unseen_packages(file):
            names = listed(quoted(each.name) for each in unseen[:_MOST_LISTED])
            finding.message = f"unless the package {names} has it, there is {finding.message}"
            if contents.has_folder_of(file, path) or self._is_near_miss(path, file):
                finding.severity = WARNING
            else:
                finding.severity, finding.unverified = INFO, Unverified("path", unseen[0].remedy)
        return finding

    def _is_near_miss(self, path: str, file: File) -> bool:
        """Stricter than a suggestion: any two paths under `assets/` are somewhat alike."""
        from difflib import SequenceMatcher

        guess = file.nearest(path, self._files.names(file) or ())
        is_typo = (
            guess is not None and SequenceMatcher(None, path.lower(), guess.lower()).ratio() > 0.9
        )
        return is_typo or _slashed(path) != path or contents.namesake(file, path) is not None

    def _missing_for_certain(self, path: str, file: File) -> Finding:
        guess = contents.namesake(file, _slashed(path))
        if guess is None and (slashed := _slashed(path)) != path:
            hint = f"; a backslash starts an escape, so write {quoted(slashed)}"
            message = self._files.not_found(file, path) + hint
            return Finding(self._missing, value_at(), message, fixes=[change_to(slashed)])
        if guess is None or self._files.fault(guess):
            return missing_name(self._missing, value_at(), self._files, file, path)
        message = self._files.not_found(file, path) + did_you_mean(guess, path)
        return Finding(self._missing, value_at(), message, fixes=[change_to(guess)])

    def _respellings(self, path: str, file: File) -> list[Fix]:
        slashed = _slashed(path)
        if slashed.isprintable() and not self._files.fault(slashed):
            return [Fix("Change the backslashes to slashes", Set(slashed), safe=True)]
        if not path or project_of(file) is None:
            return []
        guesses = posixpath.normpath(slashed).strip("/"), contents.namesake(file, slashed)
        found = (each for each in guesses if each and self._files.find(file, each))
        return [change_to(each) for each in found if not self._files.fault(each)][:1]


def _slashed(path: str) -> str:
    """A single backslash before `textures` or `normal` has been read as an escape."""
    return re.sub(r"\\+", "/", path).translate(_UNESCAPED)


def wrong_case(path: str, file: File) -> Finding | None:
    spellings = contents.in_other_case(file, path)
    if not spellings:
        return None
    actual = spellings[0]
    message = f"the file is {quoted(actual)}; with other letter case, Linux will not find it"
    return Finding(
        PATH_CASE, value_at(), message, fixes=[change_to(actual, safe=len(spellings) == 1)]
    )


IMAGE_PATH = AssetPath(IMAGES, IMAGE_NOT_FOUND, may_be_empty=True)
