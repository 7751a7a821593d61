"""What Veduta's materials and textures look like."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from matls.core.findings import Route
from matls.core.looks import WHITE, Asset, CannotDraw, Clip, Flat, NoPicture, Surface
from matls.core.text import quoted
from matls.formats.base import Kind
from matls.formats.veduta import assets, painter, project
from matls.formats.veduta.limits import LARGEST_IMAGE_FILE
from matls.formats.veduta.namespaces import IMAGES, TEXTURES, is_pair
from matls.formats.veduta.painter import CannotPaint, Recipe
from matls.formats.veduta.spelling import read_colour
from matls.syntax.values import Faulty, Value, is_number
from matls.workspace import disk
from matls.workspace.file import File


class _Painted(NamedTuple):
    """`paths` are the files of the recipe's images, in its order."""

    recipe: Recipe
    paths: tuple[str, ...]

    def paint(self) -> Any:
        paths = dict(zip(self.recipe.image_paths, self.paths, strict=True))
        return painter.paint_recipe(
            self.recipe, lambda name: disk.read(paths[name], LARGEST_IMAGE_FILE)
        )


def assets_in(file: File, kind: Kind, alone: Route | None) -> Sequence[Asset]:
    source, name = project.type_of(file.name), file.name.rpartition(".")[0]
    if source not in (project.MATERIAL, project.TEXTURE) or source is None:
        return ()
    value = source.kind.load(file) or {}
    is_texture = source is project.TEXTURE
    try:
        if is_texture:
            return [
                Asset("texture", name, _flat(file, value, alone), None, painter.gpu_bytes(value))
            ]
        surface = _surface(file, value)
    except CannotDraw as reason:
        return [Asset("texture" if is_texture else "material", name, NoPicture(str(reason)))]
    same = surface._replace(albedo=None), value.get("texture"), str(value.get("grid"))
    return [Asset("material", name, surface, (*same, value.get("cull") or "back"))]


def _flat(file: File, texture: Value, alone: Route | None = None) -> Flat:
    alone = alone or ()
    layer = alone[: alone.index("layers") + 2] if "layers" in alone[:-1] else None
    recipe = painter.recipe_of(texture, layer)
    paths = []
    for name in recipe.image_paths:
        if (image := IMAGES.find(file, name)) is None:
            raise CannotPaint(f"The image {quoted(name)} is missing.")
        paths.append(image.path)
    frames = tuple((*each,) for each in painter.frame_rects(texture))
    tiles = recipe.tiling and not texture.get("frames")
    sheet = (frames, _clips(texture, len(frames))) if len(frames) > 1 else ((), ())
    return Flat(_Painted(recipe, tuple(paths)), None, tiles, *sheet)


def _clips(texture: Value, count: int) -> tuple[Clip, ...]:
    written = texture["clips"].items() if type(texture.get("clips")) is dict else ()
    clips = [
        Clip(name, tuple(clip["frames"]), float(clip["fps"]), clip.get("loop") is not False)
        for name, clip in written
        if type(clip) is dict and is_number(clip.get("fps")) and type(clip.get("frames")) is list
        if all(each in range(count) for each in clip["frames"])
    ]
    return tuple(sorted(clips, key=lambda clip: clip.name != texture.get("play")))


def _surface(file: File, material: Value) -> Surface:
    if not material or Faulty in map(type, material.values()):
        raise CannotDraw("The material cannot be drawn until its errors are mended.")
    cutoff = material.get("cutoff")
    return Surface(
        "lambert",
        read_colour(material.get("albedo")) or WHITE,
        _first_frame(file, material),
        is_unlit=material.get("unlit") is True,
        is_blocky=material.get("filter") == "nearest",
        alpha=material.get("alpha") or "opaque",
        cutoff=0.5 if cutoff is None else float(cutoff),
    )


def _first_frame(file: File, material: Value) -> Flat | None:
    """Without its texture, the engine draws the material white."""
    name = material.get("texture")
    target = name and TEXTURES.find(file, name)
    if not target:
        return None
    texture = assets.load_path(file, project.TEXTURE, target.path) or {}
    try:
        flat = _flat(file.other(target.path), texture)
    except CannotDraw as reason:
        raise CannotDraw(f"Its texture {quoted(name)} has no picture. {reason}") from None
    if is_pair(grid := material.get("grid")):
        width, height = painter.size_of(texture)
        return Flat(flat.bitmap, (0, 0, max(1, width // grid[0]), max(1, height // grid[1])))
    return Flat(flat.bitmap, flat.frames[0]) if flat.frames else flat
