import pytest
from tree_sitter import Language, Query, QueryCursor

from matls import _grammars
from matls.syntax.parsers import parse
from tests.support import REPOSITORY

QUERIES = REPOSITORY / "grammars" / "wgsl" / "queries"
DISSOLVE = (REPOSITORY / "examples" / "nacatamalon" / "dissolve.wgsl").read_bytes()


def captured(query, data):
    compiled = Query(Language(_grammars.wgsl()), (QUERIES / query).read_text())
    captures = QueryCursor(compiled).captures(parse("wgsl", data).root_node)
    return {
        name: {node.text.decode().strip() for node in nodes} for name, nodes in captures.items()
    }


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_highlights(line_end):
    data = DISSOLVE.replace(b"\n", line_end)
    assert not parse("wgsl", data).root_node.has_error
    found = captured("highlights.scm", data)
    assert found["keyword.directive"] == {"// @shader", "// @uniform", "// @wgsl", "// @glsl"}
    assert found["function"] == {"glow", "effect"}
    assert found["type.builtin"] == {"f32", "vec3<f32>", "vec4f", "vec2f"}


def test_the_glsl_half_is_handed_to_the_glsl_grammar():
    (half,) = captured("injections.scm", DISSOLVE)["injection.content"]
    assert half == DISSOLVE.partition(b"// @glsl")[2].decode().strip()
