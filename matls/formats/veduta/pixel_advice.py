"""The advice that takes painting the texture. It is worked out only where it is shown."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from matls.core.findings import INFO, Finding, Rule, key_at, value_at
from matls.core.settings import Settings
from matls.formats.base.checks import RuleCheck
from matls.formats.veduta import certainties
from matls.formats.veduta.examples import SOLID, vtex
from matls.formats.veduta.namespaces import IMAGES
from matls.formats.veduta.texture_advice import (
    ALPHA_UNUSED,
    LAYER_NO_EFFECT,
    alpha_unused,
    certainly_idle,
    no_effect,
)
from matls.syntax.values import Value
from matls.workspace import Pending
from matls.workspace.file import File

if TYPE_CHECKING:
    from matls.formats.veduta.painter.verdicts import Verdicts

_BORDERS = ("top and bottom", "left and right")
_STRIPES = '{{"type": "stripes", "width": {}, "colors": ["#604020", "#c08040"]}}'

TILING_SEAM = Rule(
    "tiling-seam",
    INFO,
    """Opposite borders of a tiling texture differ clearly more than any two neighbouring rows or
    columns inside it, so a line shows where it repeats. Only noise wraps round the border. Of
    `frames`, only the first is tested.""",
    bad=vtex('"tiling": true', '{"type": "gradient", "from": "#604020", "to": "#c08040"}'),
    good=vtex('"tiling": true'),
    format="veduta",
)
LOW_CONTRAST = Rule(
    "low-contrast",
    INFO,
    """The painted texture hardly varies: the standard deviation of its brightness is under 4 of
    255, and its alpha spans less than 16. A material's `albedo` gives a flat colour without a
    texture.""",
    bad=vtex(layers=SOLID),
    good=vtex(),
    format="veduta",
)
MIP_ILLEGIBLE = Rule(
    "mip-illegible",
    INFO,
    """At a quarter of its size, the texture's mipmap keeps under 35% of its contrast, so the
    pattern fades at a distance. Make the detail coarser, or set `mipmaps` to false. As in `veduta
    inspect`, alpha is ignored, so a plain shape on a clear ground can meet this too.""",
    bad=vtex(layers=_STRIPES.format(1)),
    good=vtex(layers=_STRIPES.format(4)),
    format="veduta",
)
_RULES = (TILING_SEAM, LAYER_NO_EFFECT, ALPHA_UNUSED, LOW_CONTRAST, MIP_ILLEGIBLE)


class _AdviceCheck(RuleCheck):
    """Its findings are advice, even those of a rule that otherwise warns."""

    def is_wanted(self, settings: Settings) -> bool:
        return any(settings.severity(rule.code, INFO) for rule in self.rules)


def _advise(texture: Value, file: File) -> Iterator[Finding]:
    ignored = file.settings.ignored_codes(file.path)
    wanted = {
        rule
        for rule in _RULES
        if file.settings.severity(rule.code, INFO) and rule.code not in ignored
    }
    if texture.get("tiling") is not True:
        wanted.discard(TILING_SEAM)
    if certainties.is_opaque(texture) or certainties.has_transparency(texture):
        wanted.discard(ALPHA_UNUSED)
    verdicts = _verdicts(texture, file, wanted) if wanted else None
    if verdicts is None:
        return
    whole = key_at("layers" if texture.get("layers") else "frames")
    yield from _seams(verdicts)
    if verdicts.idle_layers:
        known = {index for index, *_ in certainly_idle(texture["layers"])}
        reason = "no pixel changes by more than 1 of 255 without it"
        for index in verdicts.idle_layers:
            if index not in known:
                yield no_effect(texture["layers"], index, reason, severity=INFO)
    if ALPHA_UNUSED in wanted and not verdicts.is_opaque:
        yield from alpha_unused(file, whole, INFO)
    if verdicts.is_flat:
        what = "is one flat colour" if verdicts.is_one_colour else "hardly varies in brightness"
        yield Finding(LOW_CONTRAST, whole, f"the texture {what}")
    if verdicts.fading:
        kept, culprit = verdicts.fading
        message = (
            f"{'this layer makes the texture fade' if culprit else 'the texture fades'} at a"
            f" distance: at a quarter of its size, {int(kept * 100)}% of the contrast is left"
        )
        yield Finding(MIP_ILLEGIBLE, value_at(*culprit) if culprit else whole, message)


def _verdicts(texture: Value, file: File, wanted: set[Rule]) -> Verdicts | None:
    """None while it is being painted, and if it cannot be."""
    from matls.formats.veduta.painter import CannotPaint, level_sizes, recipe_of
    from matls.formats.veduta.painter.judging import verdicts_on
    from matls.formats.veduta.painter.verdicts import Questions

    try:
        recipe, has_mipmaps = recipe_of(texture), len(level_sizes(texture)) > 1
    except CannotPaint:
        return None
    names = recipe.image_paths
    paths = [target.path for name in names if (target := IMAGES.find(file, name))]
    if len(paths) < len(names):
        return None
    questions = Questions(
        seams=TILING_SEAM in wanted,
        idle_layers=LAYER_NO_EFFECT in wanted,
        mipmaps=MIP_ILLEGIBLE in wanted and has_mipmaps,
    )
    images = tuple(zip(names, paths, strict=True))
    cache_as = file.path if file.workspace.use_cache else None
    verdicts = file.workspace.slow(verdicts_on, recipe, questions, images, cache_as, reads=paths)
    return None if isinstance(verdicts, Pending) else verdicts


def _seams(verdicts: Verdicts) -> Iterator[Finding]:
    """One finding for each culprit, though it spoils both axes."""
    for culprit in dict.fromkeys(tuple(route) for _, route in verdicts.seams):
        borders = [_BORDERS[axis] for axis, route in verdicts.seams if tuple(route) == culprit]
        cause = "this layer leaves a seam" if culprit else "a seam shows"
        message = f"{cause} when the texture tiles: the {borders[0]} borders do not meet"
        if len(borders) > 1:
            message += f", nor do the {borders[1]}"
        yield Finding(TILING_SEAM, value_at(*culprit or ["tiling"]), message)


CHECKS = (_AdviceCheck(_advise, _RULES, when=None, needs_sound=True),)
