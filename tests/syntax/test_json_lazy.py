"""A tree that is built only where it is read is the same tree."""

import json
import random

import pytest

from matls.formats.veduta.examples import source
from matls.syntax.json import Dialect, Json, reader, skimming
from tests.support import EXAMPLES, damage

JSON = Json(Dialect(number_text=True))


def unfolded(node):
    children = node and node.children and list(map(unfolded, node.children))
    return node and (node.span, node.key, node.key_span, repr(node.value), children or None)


def gist(document):
    faults = [(e.where, e.message, [fix.edits for fix in e.fixes]) for e in document.faults]
    is_believed = document.trusted_until > len(document.data)
    return is_believed and unfolded(document.root), faults, document.intact, document.trusted_until


@pytest.mark.parametrize("name", ["nacatamalon/scenes/meadow.scene", "ludus/gallery.luscene.json"])
@pytest.mark.parametrize("indent", [None, 1])
def test_a_skimmed_tree_equals_the_whole_one(monkeypatch, name, indent):
    monkeypatch.setattr(skimming, "_SHORTEST_RUN", 4)
    value = json.loads((EXAMPLES / name).read_bytes())
    rng, sound = random.Random(0), json.dumps([value, "],[", value, 1], indent=indent).encode()
    assert skimming.sound_runs(sound, JSON.read_quickly)
    for data in (damage(rng, sound) for _ in range(60)):
        monkeypatch.setattr(reader, "LONG_TEXT", len(data))
        whole = gist(JSON.parse(data))
        monkeypatch.setattr(reader, "LONG_TEXT", 0)
        monkeypatch.setattr(skimming, "_LONGEST_RUN", rng.choice([32, 256, 4096]))
        assert gist(JSON.parse(data)) == whole, data


def test_a_finding_deep_in_a_long_list_is_placed_under_any_spelling(project):
    entities = ['{"name": "a", "position": [1, 2, 3]}'] * 3000
    entities[2001] = '{"Material": 7}'
    project.write(source("scene", "a.vscene", f'"Entities": [{", ".join(entities)}]'))
    assert ("wrong-type", "7") in project.marked()
