"""Inspects a texture, through the cache. Numpy loads only on a miss."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from hashlib import sha256

from matls.formats.veduta.limits import LARGEST_IMAGE_FILE
from matls.formats.veduta.painter.recipe import CannotPaint, Recipe
from matls.formats.veduta.painter.verdicts import Questions, Verdicts
from matls.workspace import disk
from matls.workspace.cache import CacheEntry


def verdicts_on(
    recipe: Recipe, questions: Questions, images: Sequence[tuple[str, str]], cache_as: str | None
) -> Verdicts | None:
    """None if it cannot be painted. `images` pairs each layer's `path` with its file.

    A texture has one record, under its path `cache_as`, so typing does not fill the cache.
    """
    try:
        files = {name: disk.read(path, LARGEST_IMAGE_FILE) for name, path in images}
        entry = CacheEntry("numpy", cache_as) if cache_as else None
        proof = _digest(recipe, questions, files) if entry else None
        if entry and (stored := entry.read()) and stored[0] == proof:
            return Verdicts(*stored[1])
        from matls.formats.veduta.painter.inspection import inspect

        verdicts = inspect(recipe, questions, files.__getitem__)
    except (disk.Unreadable, CannotPaint, MemoryError):
        return None
    if entry:
        entry.write([proof, verdicts])
    return verdicts


def _digest(recipe: Recipe, questions: Questions, files: Mapping[str, bytes]) -> str:
    images = [sha256(data).digest() for data in files.values()]
    return sha256(repr((recipe, questions, images)).encode()).hexdigest()
