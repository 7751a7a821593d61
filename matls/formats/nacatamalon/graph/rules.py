"""The rules about what a graph means."""

from matls.core.findings import ERROR, WARNING
from matls.formats.nacatamalon.examples import graph, rule

PLAIN = graph("s surface", edges="s>out.color")
_PULSE = "s>m.a t>m.b m>out.color"
_GOOD_PULSE = graph("s surface", "t time", "m mul", edges=_PULSE)
_ONLY_IF_REACHED = "It is only a warning while no output depends on it."

UNKNOWN_NODE_TYPE = rule(
    "unknown-node-type",
    ERROR,
    f"The engine has no node of this type. {_ONLY_IF_REACHED}",
    bad=graph("s surface", "t time", "m multiply", edges=_PULSE),
    good=_GOOD_PULSE,
)
UNKNOWN_OUTPUT = rule(
    "unknown-output",
    ERROR,
    f"""An edge starts at an output that its node does not have. Every node has the one output
    `value`, except `split`, which has one for each component of its input. {_ONLY_IF_REACHED}""",
    bad=graph("s surface", edges="s.rgba>out.color"),
    good=PLAIN,
)
UNKNOWN_INPUT = rule(
    "unknown-input",
    WARNING,
    "An edge ends at an input that its node does not have, so the engine ignores the edge.",
    bad=graph("s surface", "t time", "m mul", edges="s>m.a t>m.factor m>out.color"),
    good=_GOOD_PULSE,
)
UNWIRED_INPUT = rule(
    "unwired-input",
    ERROR,
    f"An input that has no default has no edge either. {_ONLY_IF_REACHED}",
    bad=graph("n normalize", edges="n>out.color"),
    good=graph("s surface", "n normalize", edges="s>n.a n>out.color"),
)
GRAPH_CYCLE = rule(
    "graph-cycle",
    ERROR,
    f"A node depends on its own result. {_ONLY_IF_REACHED}",
    bad=graph("s surface", "m mul", edges="s>m.a m>m.b m>out.color"),
    good=graph("s surface", "m mul", edges="s>m.a s>m.b m>out.color"),
)
NODE_TYPE_MISMATCH = rule(
    "node-type-mismatch",
    ERROR,
    f"""An input gets a type that it does not take. Most nodes take vectors of one size, or an `f32`
    beside a vector; `swizzle`, `split` and the `vec` nodes change a size. {_ONLY_IF_REACHED}""",
    bad=graph("s surface", "t uv", "m mul", edges=_PULSE),
    good=_GOOD_PULSE,
)
WRONG_STAGE = rule(
    "wrong-stage",
    ERROR,
    """The node's value does not exist where it is used. What feeds `output.color` runs for each
    pixel of a sprite or a model, and what feeds the other outputs runs for each vertex.""",
    bad=graph("n worldNormal", edges="n>out.color"),
    good=graph("n worldNormal", edges="n>out.color", target="mesh3d"),
)
BAD_PARAM = rule(
    "bad-param",
    ERROR,
    f"""A `swizzle` mask or a map's name is not of the form that the engine takes, or two `uniform`
    nodes give one knob different types. {_ONLY_IF_REACHED}""",
    bad=graph('g mapSample {"name": "paper_grain"}', edges="g>out.color"),
    good=graph('g mapSample {"name": "paperGrain"}', edges="g>out.color"),
)
BAD_CONSTANT = rule(
    "bad-constant",
    ERROR,
    f"""WGSL works out constants when it compiles, and refuses a division by zero, the root of a
    negative number, the direction of a zero vector, `clamp` with `lo` above `hi` and `smoothstep`
    with equal edges. The engine also writes a constant of 1e21 or more wrongly.
    {_ONLY_IF_REACHED}""",
    bad=graph("c const.vec3", "n normalize", edges="c>n.a n>out.color"),
    good=graph('c const.vec3 {"value": [0, 1, 1]}', "n normalize", edges="c>n.a n>out.color"),
)
ODD_PARAM = rule(
    "odd-param",
    WARNING,
    """The engine does not use this param as it is written: the node has no such param, or the value
    falls back to the default, or is cut short, padded or rounded.""",
    bad=graph('c const.color {"value": "#ff0000"}', edges="c>out.color"),
    good=graph('c const.color {"value": [1, 0, 0, 1]}', edges="c>out.color"),
)
EMPTY_GRAPH = rule(
    "empty-graph",
    WARNING,
    "Nothing is wired to the colour, position or normal, so the built-in look is kept.",
    bad=graph("s surface"),
    good=PLAIN,
)
UNUSED_NODE = rule(
    "unused-node",
    WARNING,
    """No output depends on this node, so it has no effect. In a sprite's graph the only output is
    `output.color`.""",
    bad=graph("s surface", "t time", edges="s>out.color"),
    good=PLAIN,
)
