"""Short ways to write shaders and graphs, and to ask about one."""

from matls.formats.nacatamalon import examples
from matls.formats.nacatamalon.examples import GLSL_EFFECT, effect, vertex

__all__ = ["GLSL_EFFECT", "effect", "vertex"]

MESH = "// @shader mesh3d\n"
POST = "// @shader post\n"
NAME = "glow.wgsl"
GRAPH = "glow.shader"


def mesh_effect(result="surface", before=""):
    return (
        f"fn effect(surface: vec4f, ctx: FragContext) -> vec4f {{\n{before}\nreturn {result};\n}}\n"
    )


def helper(name, result="x"):
    return f"fn {name}(x: f32) -> f32 {{ return {result}; }}\n"


def halves(wgsl, glsl=GLSL_EFFECT):
    return f"// @wgsl\n{wgsl}// @glsl\n{glsl}"


def graph(*nodes, **options):
    return examples.graph(*nodes, **options)[GRAPH]


def marked(project, text, name=NAME):
    return project.write({name: text}).marked()


def reports(project, text, name=NAME):
    return [(each["severity"], each["code"]) for each in project.write({name: text}).findings()]


def message(project, text, name=NAME):
    (finding,) = project.write({name: text}).findings()
    return finding["message"]
