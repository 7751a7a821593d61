"""The camera and apertures: their fields, and the geometry that ties those together."""

from __future__ import annotations

import math
from collections.abc import Iterator

from matls.core.findings import ERROR, Example, Finding, Fix, Rule, Set, value_at
from matls.formats.base.checks import checks
from matls.formats.ludus.arithmetic import Vector, cross, dot, minus
from matls.formats.ludus.examples import scene
from matls.formats.ludus.rules import DEGENERATE_CAMERA
from matls.formats.ludus.scene.values import COORDINATE, FARTHEST, POINT, Vec3, is_vector
from matls.shapes import Field, Number, Record
from matls.shapes.policy import shown
from matls.syntax.values import Value, is_number
from matls.workspace.file import File

_NO_DIRECTION = "all three are 0; want a direction"
_DIRECTION = Vec3(COORDINATE, lambda vector: None if any(vector) else _NO_DIRECTION)
_SIDE = Number(above=0, at_most=2 * FARTHEST)

CAMERA = Record(
    Field("eye", POINT, "Where the camera stands.", required=True),
    Field("target", POINT, "The point that it looks at, other than `eye`.", required=True),
    Field("up", POINT, "Which way is up. It cannot run along the line of sight.", required=True),
    Field(
        "vertical_fov_degrees",
        Number(above=0, below=180),
        "The angle from the bottom of the picture to its top.",
        required=True,
    ),
)
APERTURE = Record(
    Field("center", POINT, "The middle of the screen.", required=True),
    Field("normal", _DIRECTION, "The direction that the screen faces.", required=True),
    Field("up", _DIRECTION, "The direction of its height, square to `normal`.", required=True),
    Field("screen_width", _SIDE, "The screen's size across `up`.", required=True),
    Field("screen_height", _SIDE, "The screen's size along `up`.", required=True),
    Field("slit_length", Number(above=0), "At most `screen_height`.", required=True),
    Field("opening", Number(at_least=0), "The slit's width, below `screen_width`.", required=True),
)


def _slit(length: int) -> Example:
    return scene(
        geometry='"aperture": {"center": [0, 0, 0], "normal": [0, 0, 1], "up": [0, 1, 0],\n'
        f'   "screen_width": 2, "screen_height": 2, "slit_length": {length}, "opening": 0.1}}'
    )


BAD_APERTURE = Rule(
    "bad-aperture",
    ERROR,
    """The aperture cannot be built. Its `up` is not square to its `normal`, its slit does not fit
    its screen, or the screen reaches more than a million from the origin.""",
    bad=_slit(3),
    good=_slit(1),
    format="ludus",
)


def _unit(vector: Vector) -> Vector:
    length = math.hypot(*vector) or 1
    return [each / length for each in vector]


@checks(DEGENERATE_CAMERA, when="camera")
def camera_findings(root: Value, file: File) -> Iterator[Finding]:
    camera = root["camera"] if type(root["camera"]) is dict else {}
    eye, target, up = (camera.get(key, ()) for key in ("eye", "target", "up"))
    view = minus(target, eye) if is_vector(eye) and is_vector(target) else None
    if view and not any(view):
        message = "is the same point as eye, so the camera looks nowhere"
        yield Finding(DEGENERATE_CAMERA, value_at("camera", "target"), message)
    if not is_vector(up):
        return
    if not any(up):
        yield Finding(DEGENERATE_CAMERA, value_at("camera", "up"), _NO_DIRECTION)
    elif view and any(view) and math.hypot(*cross(_unit(view), _unit(up))) <= 1e-6:
        message = "runs along the line from eye to target; want a direction across it"
        yield Finding(DEGENERATE_CAMERA, value_at("camera", "up"), message)


def aperture_findings(aperture: Value) -> Iterator[Finding]:
    """Placed relative to the object."""
    members = aperture.items() if type(aperture) is dict else ()
    sound = {key: value for key, value in members if is_number(value) or is_vector(value)}
    width, height = sound.get("screen_width", math.inf), sound.get("screen_height", math.inf)
    if sound.get("slit_length", 0) > height:
        finding = _fault(f"longer than the screen; want at most {shown(height)}", "slit_length")
        finding.fixes = [Fix(f"Change to {shown(height)}", Set(height))]
        yield finding
    if sound.get("opening", 0) >= width:
        yield _fault(f"leaves no screen beside it; want below {shown(width)}", "opening")
    if not sound.keys() >= {"normal", "up"}:
        return
    normal, up = _unit(sound["normal"]), _unit(sound["up"])
    if abs(dot(normal, up)) > 1e-9:
        yield _fault("must be at exactly a right angle to normal", "up")
    elif "center" in sound and math.isfinite(width + height):
        reach = max(
            abs(middle) + abs(across) * width / 2 + abs(along) * height / 2
            for middle, across, along in zip(sound["center"], cross(up, normal), up, strict=True)
        )
        if reach > FARTHEST:
            yield _fault(f"a corner of the screen is {reach:.10g} out; want at most {FARTHEST}")


def _fault(message: str, *key: str) -> Finding:
    return Finding(BAD_APERTURE, value_at("aperture", *key), message)
