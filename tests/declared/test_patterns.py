"""Plain patterns are matched without `pathspec`, and must mean what they mean there."""

import os

from hypothesis import given, settings
from hypothesis import strategies as st

from matls.config.values import path_test

BASE = os.path.abspath("base")
PATTERNS = st.lists(st.sampled_from(["a", "b", ".", "*", "**/", "/"]), min_size=1, max_size=5)
PATHS = st.lists(st.sampled_from(["a", "b", "ab", "a.b", ".a"]), min_size=1, max_size=4)


@settings(max_examples=1000)
@given(PATTERNS.map("".join), PATHS, st.booleans())
def test_both_ways_agree(pattern, steps, is_folder):
    path = os.path.join(BASE, *steps) + os.sep * is_folder
    assert path_test(BASE, [pattern])(path) == path_test(BASE, [pattern, "[z]"])(path)
