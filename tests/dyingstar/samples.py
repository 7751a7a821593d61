"""Materials for tests, on top of those that illustrate the rules."""

import io
import json

from PIL import Image

from matls.formats.dyingstar.examples import FOLDER, ID, MEMBERS

MANIFEST = f"{FOLDER}/material.json"


def tex(role):
    return f"{FOLDER}/tex_{ID.removeprefix('mat_')}_{role}.png"


def saved(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def ramp(mode, size=(16, 16)):
    return saved(Image.linear_gradient("L").resize(size).convert(mode))


def typed(members):
    """A manifest that ends with half-typed `members`, in place of any that they name."""
    kept = {key: value for key, value in MEMBERS.items() if f'"{key}"' not in members}
    return {MANIFEST: json.dumps(kept)[:-1] + f",\n{members}\n}}"}


def only(project, *arguments):
    (finding,) = project.findings(*arguments)
    return finding
