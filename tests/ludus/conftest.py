import json

import pytest

from matls.formats.ludus.bundle.writer import pieces
from tests.ludus.samples import BUNDLE, SCENE


def _paths(findings):
    return [each["path"] + ("" if each["severity"] == "error" else "?") for each in findings]


@pytest.fixture
def cooked(project):
    """The paths of a bundle's findings; a warning's ends in `?`."""

    def check(data=None, **parts):
        data = b"".join(pieces(**parts)) if data is None else data
        return _paths(project.write({BUNDLE: data}).findings())

    return check


@pytest.fixture
def source(project):
    """The same for a scene, given as text or as values."""

    def check(scene):
        text = scene if isinstance(scene, str | bytes) else json.dumps(scene)
        return _paths(project.write({SCENE: text}).findings())

    return check
