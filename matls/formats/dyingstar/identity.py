"""The rules for what a material is called and how it is found: its id, tags and preview."""

from __future__ import annotations

import os
from collections.abc import Iterator

from matls.core.findings import (
    ERROR,
    WARNING,
    Finding,
    Fix,
    Set,
    change_to,
    remove_named,
    value_at,
)
from matls.core.spelling import did_you_mean
from matls.core.text import listed, quoted
from matls.formats.dyingstar import locations
from matls.formats.dyingstar.examples import FOLDER, material, named, rule
from matls.formats.dyingstar.fields import shape_for
from matls.formats.dyingstar.reading import Manifest, family_of
from matls.formats.dyingstar.rulebook import FAMILY, Vocabulary
from matls.shapes import ListOf
from matls.workspace.file import File

UNKNOWN_TAG = rule(
    "unknown-tag",
    ERROR,
    """A tag is not in the vocabulary, `tools/schema/tags.json`. Letter case counts. A new tag is
    added to that file first.""",
    bad=material(tags=["metal", "rusty"]),
    good=material(tags=["metal", "rusted"]),
)
MISSING_FAMILY = rule(
    "missing-family",
    ERROR,
    "An id that starts with `mat_` goes on with a family, `_` and a description.",
    bad=named("mat_plate"),
    good=named("mat_metal_plate"),
)
UNKNOWN_FAMILY = rule(
    "unknown-family",
    ERROR,
    "The word after `mat_` in an id must be in the vocabulary's category `family`.",
    bad=named("mat_steel_plate"),
    good=named("mat_metal_steel_plate"),
)
FAMILY_NOT_TAGGED = rule(
    "family-not-tagged",
    WARNING,
    """The family in the id is not among the tags, and it is the tag that files the material in
    Blender's Asset Browser.""",
    bad=material(tags=["floor"]),
    good=material(tags=["metal", "floor"]),
)
ID_MISMATCH = rule(
    "id-mismatch",
    ERROR,
    "The id must be exactly the name of the material's folder.",
    bad=material(id="mat_metal_sheet"),
    good=material(),
)
PREVIEW_MISSING = rule(
    "preview-missing",
    ERROR,
    "Every material needs a `preview.jpg` beside its manifest. Its contents are not examined.",
    bad={
        path: text for path, text in material().items() if path != f"{FOLDER}/{locations.PREVIEW}"
    },
    good=material(),
)

_RENAME = "rename the material in Blender and export it again"
_MOST_FAMILIES_LISTED = 40


def check(manifest: Manifest, file: File, vocabulary: Vocabulary | None) -> Iterator[Finding]:
    id, folder = manifest.get("id"), os.path.basename(file.folder)
    if vocabulary:
        yield from _tags(manifest, file, vocabulary)
    if type(id) is str and id.startswith(locations.ID_PREFIX):
        yield from _family(id, manifest, file, vocabulary)
    if type(id) is str and id and id != folder:
        how = "differs only in letter case from" if id.lower() == folder.lower() else "is not"
        message = f"{quoted(id)} {how} the folder's name, {quoted(folder)}; {_RENAME}"
        fix = change_to(folder)
        yield Finding(ID_MISMATCH, value_at("id"), message, fixes=[fix])
    if not locations.file_in(file.workspace, file.folder, locations.PREVIEW):
        other = locations.other_case(file.workspace, file.folder, locations.PREVIEW)
        cure = "export the material from Blender again, with a preview"
        if other:
            cure = f"{quoted(other)} differs only in letter case, so rename it"
        message = f"the folder has no {locations.PREVIEW}; {cure}"
        fixes = locations.renaming(file.folder, other, locations.PREVIEW)
        yield Finding(PREVIEW_MISSING, value_at("id"), message, fixes=fixes)


def _tags(manifest: Manifest, file: File, vocabulary: Vocabulary) -> Iterator[Finding]:
    tags = manifest.get("tags")
    if type(tags) is not list:
        return
    present = {tag for tag in tags if type(tag) is str}
    for index, tag in enumerate(tags):
        if type(tag) is str and tag not in vocabulary.places:
            guess = file.nearest(tag, vocabulary.places)
            from matls.formats.dyingstar.new_tags import adding_tag, adding_to

            fixes = []
            if guess is not None and guess not in present:
                fixes.append(change_to(guess, safe=guess == tag.strip().lower()))
            if tag == family_of(manifest.get("id")):
                fixes += adding_to(FAMILY, tag, file, vocabulary)
            else:
                fixes += adding_tag(tag, file, vocabulary)
            if len(tags) > 1:
                fixes.append(remove_named(tag))
            hint = did_you_mean(guess) or (
                f"; choose another in Blender, or add it to"
                f" {locations.RULEBOOK}/{locations.VOCABULARY}"
            )
            message = f"{quoted(tag)} is not in the vocabulary{hint}"
            yield Finding(UNKNOWN_TAG, value_at("tags", index), message, fixes=fixes)


def _family(
    id: str, manifest: Manifest, file: File, vocabulary: Vocabulary | None
) -> Iterator[Finding]:
    family, tags = family_of(id), manifest.get("tags", [])
    if family is None:
        message = f"{quoted(id)} needs a family and a description, like mat_metal_plate; {_RENAME}"
        yield Finding(MISSING_FAMILY, value_at("id"), message)
    elif vocabulary and family not in vocabulary.families:
        from matls.formats.dyingstar.new_tags import adding_to

        hint = did_you_mean(file.nearest(family, vocabulary.families))
        if not vocabulary.families:
            hint = f'; {locations.VOCABULARY} lists none under "family"'
        elif not hint and len(vocabulary.families) <= _MOST_FAMILIES_LISTED:
            hint = f"; the families are {listed(sorted(vocabulary.families), 'and')}"
        message = f"{quoted(family)} is not a family, so {_RENAME}{hint}"
        fixes = adding_to(FAMILY, family, file, vocabulary)
        yield Finding(UNKNOWN_FAMILY, value_at("id"), message, fixes=fixes)
    elif vocabulary and type(tags) is list and family not in tags:
        message = (
            f"the id's family, {quoted(family)}, is not among the tags, so the Asset Browser will"
            " not file the material under it; add the tag in Blender"
        )
        shape = shape_for(file).child("tags")
        has_room = not isinstance(shape, ListOf) or len(tags) < shape.at_most
        fixes = [Fix(f"Add {quoted(family)}", Set([family, *tags]))] if has_room else []
        yield Finding(FAMILY_NOT_TAGGED, value_at("tags"), message, fixes=fixes)
