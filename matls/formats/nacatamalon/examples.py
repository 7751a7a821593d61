"""Short ways to write the files that illustrate NacatamalOn's rules."""

from __future__ import annotations

import json

from matls.core.findings import Example, Rule, Severity

GLSL_EFFECT = "vec4 effect(vec4 color, vec2 uv) {\n    return color;\n}\n"


def rule(code: str, severity: Severity, explanation: str, *, bad: Example, good: Example) -> Rule:
    return Rule(code, severity, explanation, bad=bad, good=good, format="nacatamalon")


def effect(result: str = "color", before: str = "") -> str:
    body = f"    {before}\n" if before else ""
    return f"fn effect(color: vec4f, uv: vec2f) -> vec4f {{\n{body}    return {result};\n}}\n"


def vertex(result: str = "pos") -> str:
    return f"fn vertex(pos: vec3f, ctx: VertContext) -> vec3f {{\n    return {result};\n}}\n"


def shader(*parts: str) -> Example:
    return {"glow.wgsl": "".join(part.removesuffix("\n") + "\n" for part in parts)}


def halves(glsl: str) -> Example:
    return shader("// @wgsl", effect(), "// @glsl", glsl)


def knob(declaration: str, result: str = "color * mu.gain") -> Example:
    return shader(f"// @uniform {declaration}", effect(result))


def graph(*nodes: str, edges: str = "", target: str = "sprite2d") -> Example:
    """A node is `id type` and then any params as JSON; an edge is `from>to.in`.

    The node `out` is the colour output.
    """
    node_lines = []
    for node in (*nodes, "out output.color"):
        id, type, *params = node.split(" ", 2)
        more = f', "params": {params[0]}' if params else ""
        node_lines.append(f'{{"id": "{id}", "type": "{type}"{more}}}')
    edge_lines = []
    for edge in edges.split():
        (source, _, out), (to, _, port) = (end.partition(".") for end in edge.split(">"))
        edge_lines.append(json.dumps({"from": source, "out": out or "value", "to": to, "in": port}))
    text = f'{{"kind": "shadergraph", "target": "{target}"'
    for key, lines in (("nodes", node_lines), ("edges", edge_lines)):
        text += f',\n "{key}": [' + ",".join(f"\n  {line}" for line in lines) + "]"
    return {"glow.shader": text + "}\n"}
