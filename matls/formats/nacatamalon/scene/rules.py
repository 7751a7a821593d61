"""The rules of scenes and projects. Wrong types, ranges and keys have the shared rules."""

from __future__ import annotations

import json

from matls.core.findings import ERROR, WARNING, Example
from matls.formats.nacatamalon.examples import effect, rule

_GLOW = "// @uniform gain: f32 = 1\n" + effect("color * mu.gain")
_ASSET = '{"type": "shader", "key": "glow", "src": "/glow.wgsl"}'
_DRAWN = '{"type": "sprite-texture", "key": "screen"}'


def _scene(*components: str, assets: str = "", name: str = "level") -> dict[str, str]:
    listed = ",".join(f"\n  {each}" for each in components)
    text = (
        f'{{"format": "nacatamalon-scene",\n "assets": [{assets}],\n'
        f' "root": {{"components": [{listed}]}}}}\n'
    )
    return {f"public/{name}.scene": text}


def _wearing(type: str, material: str) -> str:
    return f'{{"type": "{type}", "material": {{{material}}}}}'


def _sprite(
    material: str, shader: str = _GLOW, assets: str = _ASSET, type: str = "sprite"
) -> Example:
    return {**_scene(_wearing(type, material), assets=assets), "public/glow.wgsl": shader}


def _mesh(material: str) -> Example:
    return _scene(_wearing("mesh", material), _DRAWN)


def _chain(*entries: str) -> Example:
    listed = ",".join(f"\n  {each}" for each in entries)
    return {"project.json": f'{{"format": "nacatamalon-project", "post": [{listed}]}}\n'}


def _grainy(maps: str) -> Example:
    code = json.dumps(effect("color * sampleMap_grain(uv)"))
    return _scene(_wearing("sprite", f'"fragment": {code}{maps}'), _DRAWN)


_GLOWING = _sprite('"effect": "glow"')

MISSING_SHADER = rule(
    "missing-shader",
    ERROR,
    """A material's `effect` is no shader's key, so the scene is not built; or the file of a shader
    is missing. A key that only another scene declares is a warning, and one that stands in quotes
    in the game's code is let pass. Paths start at the page's root, not at the scene.""",
    bad=_sprite('"effect": "glwo"'),
    good=_GLOWING,
)
MISSING_TEXTURE = rule(
    "missing-texture",
    ERROR,
    """A material names a key that no texture has, or that texture's file is missing, so it is drawn
    without the picture. Other scenes and the game's code count as for `missing-shader`.""",
    bad=_mesh('"texture": "scren"'),
    good=_mesh('"texture": "screen"'),
)
DUPLICATE_NAME = rule(
    "duplicate-name",
    ERROR,
    """One key is declared for two files, and the first keeps it. Keys are shared by the whole game,
    so between two scenes this is a warning: it depends on which loads first.""",
    bad=_sprite('"effect": "glow"', assets=f"{_ASSET}, {_ASSET.replace('/glow', '/fade')}"),
    good=_GLOWING,
)
WRONG_FAMILY = rule(
    "wrong-family",
    ERROR,
    """The shader is for something else, so the built-in look is drawn. Sprites, text and tile maps
    take `sprite2d`, and meshes `mesh3d`. A chain takes `post`, or a `sprite2d` file that needs no
    map and nothing else of a sprite's.""",
    bad=_sprite('"effect": "glow"', type="mesh"),
    good=_GLOWING,
)
MATERIAL_CONFLICT = rule(
    "material-conflict",
    ERROR,
    """The material has two things that the engine cannot combine. Looks and `reflection` make the
    colour themselves, so they rule out `effect` and `fragment`. `normalMap` and `uvTransform` rule
    out `effect`. `normalMap` and `reflection` each take one of the four maps, by name.""",
    bad=_mesh('"normalMap": {"texture": "screen"}, "maps": {"normalMap": {"texture": "screen"}}'),
    good=_mesh('"normalMap": {"texture": "screen"}'),
)
MAP_NOT_GIVEN = rule(
    "map-not-given",
    ERROR,
    "The shader reads a map that the material's `maps` lacks. The engine logs it, and reads white.",
    bad=_grainy(""),
    good=_grainy(', "maps": {"grain": {"texture": "screen"}}'),
)
BAD_LOOK = rule(
    "bad-look",
    ERROR,
    """`lighting` takes the look `toon` or `unlit`, and `steps` take `mangaDots`, `rim` and
    `groundBounce`, each written as `{"look": NAME}`. The engine logs and drops anything else, even
    `null`.""",
    bad=_mesh('"lighting": {"look": "rim"}'),
    good=_mesh('"steps": [{"look": "rim"}]'),
)
UNKNOWN_EFFECT = rule(
    "unknown-effect",
    ERROR,
    """The engine has no built-in effect of this name. Plugins can add some, so a name that stands
    in quotes in the game's code is let pass.""",
    bad=_chain('{"builtin": "blooom"}'),
    good=_chain('{"builtin": "bloom"}'),
)
REPEATED_OVERLAY = rule(
    "repeated-overlay",
    ERROR,
    "A chain has one place where overlays are drawn. The engine logs and drops a second.",
    bad=_chain('{"overlay": true}', '{"builtin": "crt"}', '{"overlay": true}'),
    good=_chain('{"builtin": "crt"}', '{"overlay": true}'),
)
UNKNOWN_KNOB = rule(
    "unknown-knob",
    WARNING,
    "`uniforms` sets a knob that the shader or the built-in effect never reads.",
    bad=_sprite('"effect": "glow", "uniforms": {"gian": 2}'),
    good=_sprite('"effect": "glow", "uniforms": {"gain": 2}'),
)
KNOB_COUNT = rule(
    "knob-count",
    WARNING,
    """A knob is given more or fewer numbers than its type has. Extra ones are cut, and one number
    does not fill a vector. A built-in effect ignores the value.""",
    bad=_sprite('"effect": "glow", "uniforms": {"gain": [2, 2]}'),
    good=_sprite('"effect": "glow", "uniforms": {"gain": 2}'),
)
IGNORED_KEY = rule(
    "ignored-key",
    WARNING,
    """The engine silently passes this by: code beside an `effect`, a map that is never read or is
    past the fourth, values on a mesh component, a chain entry that names no effect, and so on.""",
    bad=_chain('{"builtin": "bloom", "effect": "glow.wgsl"}'),
    good=_chain('{"builtin": "bloom"}'),
)
OLD_NAME = rule(
    "old-name",
    WARNING,
    "The engine has renamed this effect, knob or field. It still takes the old name, and logs it.",
    bad=_chain('{"builtin": "adjust"}'),
    good=_chain('{"builtin": "colorAdjust"}'),
)

RULES = (
    MISSING_SHADER,
    MISSING_TEXTURE,
    DUPLICATE_NAME,
    WRONG_FAMILY,
    MATERIAL_CONFLICT,
    MAP_NOT_GIVEN,
    BAD_LOOK,
    UNKNOWN_EFFECT,
    REPEATED_OVERLAY,
    UNKNOWN_KNOB,
    KNOB_COUNT,
    IGNORED_KEY,
    OLD_NAME,
)
