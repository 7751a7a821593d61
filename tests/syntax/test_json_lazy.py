"""A tree that is built only where it is read is the same tree."""

import random

from matls.syntax.json import Dialect, Json
from matls.syntax.tree import UNSURE
from tests.support import EXAMPLES, damage

EAGER, LAZY = (Json(Dialect(number_text=True, lazy_tree=each)) for each in (False, True))


def unfolded(node):
    children = node and node.children and list(map(unfolded, node.children))
    return node and (node.span, node.key, node.key_span, repr(node.value), children)


def gist(document):
    faults = [(each.where, each.message) for each in document.faults]
    return unfolded(document.root), faults, document.intact, document.trusted_until


def test_a_lazy_tree_equals_the_whole_one():
    rng, sound = random.Random(0), (EXAMPLES / "nacatamalon/scenes/meadow.scene").read_bytes()
    for data in (damage(rng, sound) for _ in range(300)):
        whole = gist(EAGER.parse(data))
        assert gist(LAZY.parse(data)) == whole, data
        if (value := LAZY.read_quickly(data)) is not UNSURE:
            assert gist(LAZY.positions(data, value)) == whole, data
