"""Small valid scenes and bundles, for tests to change."""

import json

from matls.formats.ludus.bundle.writer import compiled, pieces

BUNDLE = "room.luscn"
SCENE = "room.luscene.json"
GREY = [0.5, 0.5, 0.5]
METAL = {"eta": [0.2, 0.9, 1.1], "k": [3, 2, 0]}
TRIANGLE = {"positions": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "polygons": [[0, 1, 2]]}
CAMERA = {"eye": [0, 0, 3], "target": [0, 0, 0], "up": [0, 1, 0], "vertical_fov_degrees": 45}
SLIT = {"center": [0, 0, 0], "normal": [0, 0, 2], "up": [0, 3, 0], "screen_width": 4}
SLIT |= {"screen_height": 2, "slit_length": 2, "opening": 0}
MODELS = {
    "diffuse": {},
    "metallic_roughness": {"metallic": 1, "roughness": 0.5},
    "mix": {"weight": 0.5, "conductor": {"alpha": 0.1, **METAL}},
    "project_brdf": {
        "roughness": 0.5,
        "brdf": {"version": 1, "weights": [1, 0, 0], "powers": [0, 4, 32]},
    },
    "program": {"program": {"version": 1, "lobes": [{"operation": "diffuse", "weight": 1}]}},
    "hair_card": {"hair": {}},
    "skin": {"scattering_distance": [0.1, 0, 0.01]},
    "medium_interface": {"base_color": ..., "medium": {"type": "homogeneous", "absorption": GREY}},
}


def changed(members, /, **changes):
    """A change to `...` takes the member out."""
    return {key: value for key, value in (members | changes).items() if value is not ...}


def material(of="diffuse", /, **changes):
    return changed({"name": "a/b", "model": of, "base_color": GREY} | MODELS[of], **changes)


def thing(**changes):
    return changed({"name": "Wall", "material": "a/b", **TRIANGLE}, **changes)


def scene(*materials, **changes):
    materials = list(materials or [material()])
    names = dict.fromkeys(str(each.get("name")) for each in materials)
    objects = [thing(name=f"Wall {index}", material=name) for index, name in enumerate(names)]
    root = {"format": "ludus.scene", "version": 1, "name": "Room"}
    return changed(root | {"materials": materials, "objects": objects}, **changes)


def programmed(parameters, *lobes, name="a/b"):
    """`parameters` is by name. A lobe that is not an object is a diffuse lobe's weight."""
    program = {
        "version": 1,
        "parameters": [{"name": key, **source} for key, source in parameters.items()],
        "lobes": [
            each if isinstance(each, dict) else {"operation": "diffuse", "weight": each}
            for each in lobes
        ],
    }
    return material("program", name=name, program=program)


def slit(**changes):
    return thing(positions=..., polygons=..., aperture=changed(SLIT, **changes))


def routes(value, route=()):
    yield route
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield from routes(value[step], (*route, step))


def text(value):
    return json.dumps(value, indent=1)


def full_bundle(version=14):
    """One of everything that the version has."""
    program = compiled([{"value": (1, 2, 3, 4)}], [{"opcode": 1}, {"opcode": 6, "destination": 1}])
    programs = [{"Model": 9, "Program": program}] * (version >= 11)
    return b"".join(
        pieces(
            version,
            textures=[{"Width": 2}],
            materials=[{"Name": "Café".encode(), "Texture": 0}, *programs],
            objects=[{}, {}],
            lighting={"EnvironmentWidth": 2, "EnvironmentHeight": 1},
            lights=[{}],
        )
    )
