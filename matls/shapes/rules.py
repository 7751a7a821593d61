"""The rules that shapes apply, in every engine."""

from matls.core.findings import ERROR, WARNING, Example, Rule, vmat_example


def _vtex(
    size: str, layer: str = '"type": "checker", "cells": 2, "colors": ["#000000", "#ffffff"]'
) -> Example:
    text = f'{{"veduta": "texture/1", {size}"layers": [{{{layer}}}]}}\n'
    return {"assets/textures/wood.vtex": text}


_SIZE = '"size": [16, 16], '

UNKNOWN_FIELD = Rule(
    "unknown-field",
    ERROR,
    """The format has no such key. It is an error where the engine refuses the file, and a warning
    where it ignores the key, so that the setting has no effect.""",
    bad=vmat_example('"albdeo": "#c08040"'),
    good=vmat_example('"albedo": "#c08040"'),
)
FIELD_NOT_ALLOWED = Rule(
    "field-not-allowed",
    ERROR,
    """The key exists, but not here: it belongs to another type or model, or cannot stand beside
    another key.""",
    bad=_vtex(_SIZE, '"type": "solid", "color": "#c08040", "radius": 4'),
    good=_vtex(_SIZE, '"type": "circle", "color": "#c08040", "radius": 4, "center": [8, 8]'),
)
MISSING_FIELD = Rule(
    "missing-field",
    ERROR,
    "A required key is absent, or empty where the engine reads empty as absent.",
    bad=_vtex(""),
    good=_vtex(_SIZE),
)
KEY_CASE = Rule(
    "key-case",
    WARNING,
    """A key is in the wrong letter case. The engine's loader takes it, but the engine's own schema
    does not, so its editor tools flag the file.""",
    bad=vmat_example('"Unlit": true'),
    good=vmat_example('"unlit": true'),
)
WRONG_TYPE = Rule(
    "wrong-type",
    ERROR,
    """The value is of the wrong sort, such as a string where a number belongs, or a number that the
    field's type cannot hold. Most engines do not take `2.0` as a whole number.""",
    bad=vmat_example('"unlit": "true"'),
    good=vmat_example('"unlit": true'),
)
UNKNOWN_VALUE = Rule(
    "unknown-value",
    ERROR,
    "The value is not one of those that the field takes. Letter case and spaces count.",
    bad=vmat_example('"alpha": "transparent"'),
    good=vmat_example('"alpha": "blend"'),
)
OUT_OF_RANGE = Rule(
    "out-of-range",
    ERROR,
    """A number is outside the field's range. Where the engine keeps 32-bit floats, the number is
    rounded first, as the engine does.""",
    bad=vmat_example('"alpha": "cutout", "cutoff": 128'),
    good=vmat_example('"alpha": "cutout", "cutoff": 0.5'),
)
WRONG_LENGTH = Rule(
    "wrong-length",
    ERROR,
    "A list or a string is too short or too long.",
    bad=_vtex('"size": [16], '),
    good=_vtex(_SIZE),
)

RULES = (
    UNKNOWN_FIELD,
    FIELD_NOT_ALLOWED,
    MISSING_FIELD,
    KEY_CASE,
    WRONG_TYPE,
    UNKNOWN_VALUE,
    OUT_OF_RANGE,
    WRONG_LENGTH,
)
