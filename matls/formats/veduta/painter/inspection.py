"""The tests of `veduta inspect` that need pixels, with the engine's thresholds."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import ne

import numpy as np

from matls.core.findings import Route
from matls.formats.veduta.painter import measures
from matls.formats.veduta.painter.canvas import Canvas, Stroke
from matls.formats.veduta.painter.recipe import Layer, ReadImage, Recipe
from matls.formats.veduta.painter.sheet import Painter, bands, lay_all
from matls.formats.veduta.painter.verdicts import Questions, Verdicts
from matls.images.rgba import Pixels

# Of pixels times layers squared. Beyond it, layers are not left out one by one.
_MOST_WORK = 1 << 27


def inspect(recipe: Recipe, questions: Questions, read_image: ReadImage) -> Verdicts:
    """Raises CannotPaint."""
    painter = Painter(read_image)
    pixels = painter.paint(recipe)
    deviation = measures.deviation(pixels)
    least, most = int(pixels[..., 3].min()), int(pixels[..., 3].max())
    words = pixels.view(np.uint32)
    return Verdicts(
        is_opaque=least == 255,
        is_flat=deviation < measures.LEAST_DEVIATION and most - least < 16,
        is_one_colour=not deviation and bool(words.min() == words.max()),
        idle_layers=_idle_layers(painter, recipe, pixels) if questions.idle_layers else [],
        seams=_seams(painter, recipe, pixels) if questions.seams else [],
        fading=_fading(painter, recipe, pixels, deviation) if questions.mipmaps else None,
    )


def _is_affordable(recipe: Recipe, layers: int) -> bool:
    return recipe.width * len(recipe.frames) * recipe.height * layers**2 <= _MOST_WORK


def _idle_layers(painter: Painter, recipe: Recipe, pixels: Pixels) -> list[int]:
    """A layer is cleared by the first band in which it shows, so few are painted in full."""
    suspects = list(range(len(recipe.layers))) if _is_affordable(recipe, len(recipe.layers)) else []
    shared = painter.brushes(recipe.layers, recipe) if suspects else []
    for number, own in enumerate(recipe.frames):
        brushes = shared + painter.brushes(own, recipe) if suspects else []
        for top, bottom in bands(recipe.width, recipe.height):
            if not suspects:
                return []
            band = pixels[top:bottom, number * recipe.width : (number + 1) * recipe.width]
            strokes = [brush(top, bottom) for brush in brushes]
            for index in list(_showing(suspects, recipe.layers + own, strokes, band)):
                suspects.remove(index)
    return suspects


def _showing(
    suspects: Sequence[int], layers: Sequence[Layer], strokes: Sequence[Stroke | None], band: Pixels
) -> Iterator[int]:
    """Those without which some texel of the band differs by more than 1."""
    below, laid = Canvas(band.shape[1], band.shape[0]), 0
    without = np.empty(band.shape, np.uint8)
    for index in suspects:
        if strokes[index] is not None:
            lay_all(below, layers[laid:index], strokes[laid:index])
            laid = index
            lay_all(below.copy(), layers[index + 1 :], strokes[index + 1 :]).write(without)
            if measures.difference(band, without).max() > 1:
                yield index


def _best_to_omit(
    painter: Painter, recipe: Recipe, routes: Sequence[Route], score: Callable[[Pixels], float]
) -> tuple[float, Route]:
    """The highest score that leaving out one of those layers gives, and the first that gives it."""
    scores = (
        (score(painter.paint(recipe.keeping(partial(ne, route)))), route)
        for route in (routes if _is_affordable(recipe, len(routes)) else ())
    )
    return max(scores, key=lambda each: each[0], default=(-np.inf, ()))


def _seams(painter: Painter, recipe: Recipe, pixels: Pixels) -> list[tuple[int, Route]]:
    frame, alone = pixels[:, : recipe.width], recipe._replace(frames=recipe.frames[:1])

    def culprit(axis: int) -> Route:
        score, route = _best_to_omit(
            painter, alone, alone.routes(0), lambda each: -measures.border_step(each, axis)
        )
        return route if -score <= measures.border_step(frame, axis) / 2 else ()

    return [(axis, culprit(axis)) for axis in (1, 0) if measures.has_seam(frame, axis)]


def _fading(
    painter: Painter, recipe: Recipe, pixels: Pixels, deviation: float
) -> tuple[float, Route] | None:
    if min(pixels.shape[:2]) // 4 < 4:
        return None
    kept = measures.contrast_kept(pixels, deviation)
    if kept >= 0.35:
        return None
    best, route = _best_to_omit(
        painter,
        recipe,
        recipe.routes(),
        lambda each: measures.contrast_kept(each, measures.deviation(each)),
    )
    return kept, route if best - kept >= 0.2 else ()
