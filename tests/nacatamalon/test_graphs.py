import json

import pytest

from matls.formats.nacatamalon.graph.nodes import NODES, OUTPUTS
from tests.nacatamalon.samples import GRAPH, graph, marked, message, reports

PLAIN = graph("s surface", edges="s>out.color")
SOURCES = {1: "time", 2: "uv", 3: "vertexNormal", 4: "vertexColor"}


def error(code):
    return [("error", code)]


def warning(code):
    return [("warning", code)]


def feeding(node, *sources, out="value"):
    """A model's graph in which `node` takes `sources`, by input, and feeds the carry."""
    ports = NODES[node.split()[0]].inputs
    nodes = [f"i{n} {SOURCES.get(each, each)}" for n, each in enumerate(sources) if each]
    edges = [
        f"i{n}>n.{port}" for n, port in enumerate(ports) if sources[n : n + 1] not in ((), (0,))
    ]
    edges += [f"n.{out}>c.carry", "s>out.color"]
    nodes += [f"n {node}", "c output.carry", "s surface"]
    return graph(*nodes, edges=" ".join(edges), target="mesh3d")


def constant(value):
    size = f"vec{len(value)}" if isinstance(value, list) else "float"
    return f'const.{size} {{"value": {value}}}'


@pytest.mark.parametrize(
    ("node", "sizes", "result"),
    [
        ("add", (1, 3), "vec3"),
        ("add", (), "f32"),
        ("add", (2, 3), None),
        ("pow", (3, 1), "vec3"),
        ("pow", (1, 3), None),
        ("mix", (1, 4, 4), "vec4"),
        ("mix", (1, 1, 2), None),
        ("step", (1, 2), "vec2"),
        ("step", (2, 1), None),
        ("clamp", (3, 3, 1), "vec3"),
        ("smoothstep", (2, 0, 3), None),
        ("length", (4,), "f32"),
        ("normalize", (1,), None),
        ("dot", (3, 1), None),
        ("reflect", (2, 2), "vec2"),
        ("cross", (2, 2), None),
        ("vec3", (1, 2), None),
        ("combine.rgba", (1, 3), "vec4"),
        ("combine.rgba", (4,), None),
        ('swizzle {"mask": "grr"}', (2,), "vec3"),
        ('swizzle {"mask": "b"}', (2,), None),
        ('swizzle {"mask": "xx"}', (1,), None),
        ("polar", (0, 1), "vec2"),
        ("polar", (1,), None),
        ("fbm", (3,), "f32"),
        ("simplexNoise", (4,), None),
        ("celShade", (1, 2), "vec2"),
        ("mapSample", (1,), None),
        ('uniform {"type": "vec3<f32>"}', (), "vec3"),
    ],
)
def test_type_inference(project, node, sizes, result):
    text = feeding(node, *sizes).replace('"id": "n"', '"id": "n$0"')
    assert reports(project, text, GRAPH) == ([] if result else error("node-type-mismatch"))
    assert (f"giving `{result}`" in project.hover()) == bool(result)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (feeding("split", 2, out="y"), []),
        (feeding("split", 1, out="x"), error("node-type-mismatch")),
        (feeding("split", 4), error("unknown-output")),
        (feeding('swizzle {"mask": "xg"}', 4), error("bad-param")),
        (feeding("textureSample"), error("wrong-stage")),
        (feeding("fresnel"), error("wrong-stage")),
        (feeding("mapSample"), []),
        (feeding("div", 0, constant(0)), error("bad-constant")),
        (feeding("div", 1, constant(0)), []),
        (feeding("div", 0, "sub"), error("bad-constant")),
        (feeding("sqrt", constant([1, -1])), error("bad-constant")),
        (feeding("clamp", 1, constant(2)), error("bad-constant")),
        (feeding("smoothstep", constant(1), 0, 1), error("bad-constant")),
        (feeding("smoothstep", constant(2), 0, 1), []),
        (feeding(constant(-1e21)), error("bad-constant")),
        (feeding('uniform {"value": 1e21}'), []),
        (feeding('uniform {"name": "my knob"}'), error("bad-knob-name")),
        (feeding('uniform {"name": "toString"}'), error("bad-knob-name")),
        (feeding('uniform {"name": "uvTransformMatrix"}'), error("bad-knob-name")),
        (feeding('uniform {"name": "año"}'), [("error", "bad-knob-name")]),
        (feeding("add", "uniform", 'uniform {"type": "vec2<f32>"}'), error("bad-param")),
        (feeding("add", "uniform", 'uniform {"value": 2}'), warning("repeated-knob")),
        (feeding("add", "uniform", 'uniform {"value": 1.0}'), []),
        (feeding('const.vec3 {"value": [1, 2]}'), warning("odd-param")),
        (feeding('const.vec3 {"value": 2}'), []),
        (feeding('const.float {"value": 1e999}'), warning("odd-param")),
        (feeding('const.float {"valeu": 2}'), warning("odd-param")),
        (feeding('fbm {"octaves": 2.5}', 2), warning("odd-param")),
        (feeding('uniform {"type": "vec2f", "value": [1, 2]}'), warning("odd-param")),
        (graph("s surface", "n normalize", edges="s>out.color"), warning("unwired-input")),
        (graph("s surface", "a add", edges="s>out.color a>a.a"), warning("graph-cycle")),
        (graph("o output.normal", edges="o>out.color", target="mesh3d"), error("unknown-output")),
        (
            graph("s surface", "p output.position", "t time", edges="s>out.color t>p.position"),
            warning("unused-node"),
        ),
    ],
    ids=lambda value: "",
)
def test_meaning(project, text, expected):
    assert reports(project, text, GRAPH) == expected


def test_the_carry_of_an_empty_graph_is_read_but_not_compiled(project):
    def errors(node):
        text = graph(f"n {node}", "c output.carry", edges="n>c.carry", target="mesh3d")
        return [code for severity, code in reports(project, text, GRAPH) if severity == "error"]

    assert errors("worldNormal") == errors('uniform {"name": "filter"}') == []
    assert errors("length") == ["unwired-input"]


def chain(leaves):
    nodes = [f"k{n} {leaf}" for n, leaf in enumerate(leaves)] + [
        f"a{n} add" for n in range(len(leaves))
    ]
    edges = " ".join(f"k{n}>a{n}.a a{n + 1}>a{n}.b" for n in range(len(leaves)))
    return graph(*nodes, f"a{len(leaves)} surface", edges=f"a0>out.color {edges}")


def test_limits_count_in_the_order_of_the_walk(project):
    knobs = [f'uniform {{"name": "k{n}", "type": "vec4<f32>"}}' for n in range(16)]
    assert marked(project, chain(knobs[:15]), GRAPH) == []
    assert marked(project, chain(knobs[::-1]), GRAPH) == [("too-many-knobs", '"k0"')]
    maps = [f'mapSample {{"name": "{name}"}}' for name in "abcdae"]
    assert marked(project, chain(maps), GRAPH) == [("too-many-maps", '"e"')]


def test_a_long_chain_needs_no_recursion(project):
    assert marked(project, chain(["time"] * 3000), GRAPH) == []


@pytest.mark.parametrize("type", [each for each in NODES if each not in OUTPUTS])
def test_every_node_takes_constants(project, type):
    known = NODES[type]
    sources = [0 if default else constant([1, 2, 3]) for default in known.inputs.values()]
    found = reports(project, feeding(type, *sources, out=known.outputs[0]), GRAPH)
    assert found == ([] if "V" in known.stages else error("wrong-stage"))


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"format": 0.5, "extra": 1, "comments": 3}, []),
        ({"format": "2"}, warning("wrong-type")),
        ({"format": 1.5}, error("out-of-range")),
        ({"target": None}, error("wrong-type")),
        ({"edges": {}}, warning("empty-graph") + warning("wrong-type")),
        ({"edges": [3]}, error("wrong-type")),
        ({"edges": [{"from": "s", "out": "", "to": "out", "in": "color"}]}, error("wrong-length")),
        ({"edges": [{"from": "s", "to": "out", "in": "color"}]}, error("missing-field")),
        ({"nodes": [{"type": "surface"}, {"id": "out", "type": "x"}]}, error("missing-field")),
        ({"comments": [{"id": "c", "color": "red", "size": [1, 2]}]}, []),
        ({"comments": [{"id": "c", "text": None}]}, error("wrong-type")),
        ({"comments": [{"id": "c", "pos": ["1", "2"]}]}, error("wrong-type")),
        ({"comments": [{"id": "c", "size": [1, 2, 3]}]}, error("wrong-length")),
    ],
)
def test_shape(project, change, expected):
    assert reports(project, json.dumps(json.loads(PLAIN) | change), GRAPH) == expected


def test_null_params_are_refused_and_stop_the_walk(project):
    text = graph("s nonsense null", edges="s>out.color")
    assert marked(project, text, GRAPH) == [("wrong-type", "null")]


def test_a_byte_order_mark_is_dropped_and_the_last_key_wins(project):
    text = "\ufeff" + PLAIN.replace('"target"', '"target": "post", "target"')
    assert reports(project, text, GRAPH) == warning("duplicate-key")


def test_a_mismatch_names_both_inputs(project):
    assert '"b" takes f32 or vec2, as "a" is vec2, but gets vec3' in message(
        project, feeding("add", 2, 3), GRAPH
    )


@pytest.mark.parametrize(
    ("right", "wrong"),
    [('"from": "sheet"', '"from": "shet"'), ('"mul"', '"multiply"'), ('"value"', '"rgba"')],
)
def test_fixes(project, right, wrong):
    text = graph("sheet surface", "m mul", edges="sheet>m.a m>out.color")
    assert project.write({GRAPH: text.replace(right, wrong)}).fixed(GRAPH, unsafe=True) == text
