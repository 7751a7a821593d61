"""Small LDK files for the tests."""

from matls.images import png

MATERIAL = "runtree/assets/stone.material"
ATLAS = "runtree/assets/hero.atlas"
SCENE = "runtree/level.scene"
IMAGES = {"runtree/assets/stone.png": png.sample(2), "runtree/assets/hero.png": png.sample(2)}
ALBEDO = 'material_texture: "assets/stone.png"'
USES_ATLAS = 'material_texture_0_atlas: "assets/hero.atlas"'
ATLAS_TEXT = """\
texture_atlas:
  version: 1
  texture: "assets/hero.png"
  next_id: 14
  regions:
    - id: 1
      name: "idle"
      rect: 0, 0, 8, 16
      pivot: 0.5, 0.5
    - id: 13
      name: "jump"
      rect: 8, 0, 24, 32
      pivot: 0.0, 1.0
"""
ASSETS = {**IMAGES, ATLAS: ATLAS_TEXT}


def material(type, *lines):
    return "".join(["material:\n", *(f"  {line}\n" for line in [f"material_type: {type}", *lines])])


def scene(*lines, component=4294967292, root="scene"):
    return (
        f"{root}:\n  entities:\n    - entity: 0\n      components:\n"
        f"        - type: {component}\n          fields:\n"
    ) + "".join(f"            {line}\n" for line in lines)
