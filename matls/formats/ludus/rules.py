"""The rules that bundles and scene sources share."""

from matls.core.findings import ERROR, Example, Rule
from matls.formats.ludus.examples import bundle, scene


def _looking_down(up: str) -> Example:
    camera = f'"eye": [0, 5, 0], "target": [0, 0, 0], "up": [{up}], "vertical_fov_degrees": 45'
    return scene(opening=f'"format": "ludus.scene", "version": 1,\n "camera": {{{camera}}}')


DEGENERATE_CAMERA = Rule(
    "degenerate-camera",
    ERROR,
    """The camera has no orientation. Its target is at its eye, or its up direction is zero or runs
    along the line of sight.""",
    bad=_looking_down("0, 1, 0"),
    good=_looking_down("0, 0, -1"),
    format="ludus",
)
OVER_LIMIT = Rule(
    "over-limit",
    ERROR,
    """The file holds more of something than the engine takes. That may be bytes, textures, meshes,
    positions or media. Bundles before version 5 have much lower limits than later ones.""",
    bad=bundle("a version 4 bundle with 9 materials", version=4, materials=[{}] * 9),
    good=bundle("a version 5 bundle with 9 materials", version=5, materials=[{}] * 9),
    format="ludus",
)
