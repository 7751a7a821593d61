"""What each material model asks of the fields that all the models share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from matls.formats.ludus.arithmetic import weights_suffice
from matls.formats.ludus.bundle import rules
from matls.formats.ludus.bundle.fields import Condition, Test, between, resting
from matls.formats.ludus.bundle.layouts import MATERIAL
from matls.shapes.rules import OUT_OF_RANGE, UNKNOWN_VALUE

_INDEX = between(0, 10000, open_below=True)
_AMOUNT = between(0, 10000)
_WIDTH = between(0.0001, 1)
_GENERAL = {
    "Eta": _INDEX,
    "K": _AMOUNT,
    "AlphaU": _WIDTH,
    "AlphaV": _WIDTH,
    "CoatingEta": _INDEX,
    "CoatingThickness": _AMOUNT,
}
_DEFAULTS = {field.name: resting(field.usual) for field in MATERIAL if field.name in _GENERAL}
_NOT_METAL = _DEFAULTS | {"Metallic": resting(0)}

_GLASS = _GENERAL | {
    "K": Test(
        OUT_OF_RANGE,
        "an Abbe number of 0 or 5 to 1000, and then two zeros",
        lambda k: (k[0] == 0 or 5 <= k[0] <= 1000) and not any(k[1:]),
    )
}
_BRDF = _DEFAULTS | {
    "Eta": Test(
        OUT_OF_RANGE,
        "weights of 0 to 1 that add up to at least 0.001",
        lambda weights: min(weights) >= 0 and max(weights) <= 1 and weights_suffice(weights),
    ),
    "K": between(0, 32),
    "CoatingThickness": Test(UNKNOWN_VALUE, "0 or 1", lambda flag: flag in (0, 1)),
}
_HAIR = _NOT_METAL | {
    "Eta": Test(
        OUT_OF_RANGE,
        "a strand direction of -180 to 180, and then two shifts of -30 to 30",
        lambda eta: abs(eta[0]) <= 180 and abs(eta[1]) <= 30 and abs(eta[2]) <= 30,
    ),
    "K": Test(
        OUT_OF_RANGE,
        "two weights of 0 to 1, and then 0",
        lambda k: min(k) >= 0 and max(k) <= 1 and not k[2],
    ),
}

_DISPERSION = Condition(
    rules.MODEL_CONFLICT,
    "K Eta",
    lambda k, eta: k[0] and eta[0] <= 1,
    "an Abbe number needs Eta to start above 1, and Eta is {Eta}",
)
_MIX_ALPHAS = Condition(
    rules.MODEL_CONFLICT,
    "AlphaV AlphaU",
    lambda v, u: v != u,
    "want the same as AlphaU, which is {AlphaU}, in a DiffuseConductorMix",
)
_RENDERED_ALPHAS = Condition(
    rules.UNEQUAL_ALPHAS,
    "AlphaV AlphaU",
    lambda v, u: v != u,
    "AlphaU is {AlphaU}, and the reference renderer takes only equal ones",
)
_PLACEHOLDER = Condition(
    rules.UNRESOLVED_MODEL,
    "Model",
    lambda model: True,
    "Unresolved is an import's placeholder, which renderers do not take",
)


class Model:
    """`reads` names the fields that tell most about such a material, for `--show`."""

    def __init__(
        self,
        name: str,
        since: int,
        tests: Mapping[str, Test],
        conditions: Sequence[Condition] = (),
        reads: str = "",
    ) -> None:
        self.name = name
        self.since = since
        self.tests = tests
        self.conditions = conditions
        self.reads = reads.split()


# In the order of their numbers.
MODELS = (
    Model("MetallicRoughness", 7, _GENERAL),
    Model("Diffuse", 7, _GENERAL),
    Model("Conductor", 7, _GENERAL, [_RENDERED_ALPHAS], "Eta K AlphaU AlphaV"),
    Model(
        "CoatedDiffuse",
        7,
        _GENERAL,
        [_RENDERED_ALPHAS],
        "AlphaU AlphaV CoatingEta CoatingThickness",
    ),
    Model("Dielectric", 7, _GLASS, [_DISPERSION], "Eta K AlphaU AlphaV"),
    Model("ThinDielectric", 7, _GLASS, [_DISPERSION], "Eta K"),
    Model("DiffuseConductorMix", 8, _GENERAL, [_MIX_ALPHAS], "Eta K AlphaU"),
    Model("Unresolved", 9, _GENERAL, [_PLACEHOLDER]),
    Model("ProjectBrdf", 10, _BRDF, reads="Eta K CoatingThickness"),
    Model("Program", 11, _DEFAULTS),
    Model("MediumInterface", 12, _DEFAULTS | {"K": _AMOUNT}, reads="K"),
    Model("HairCard", 13, _HAIR, reads="Eta K"),
    Model("Skin", 14, _NOT_METAL | {"K": between(0, 0.1)}, reads="K"),
)
PROGRAM_MODEL = 9
