"""The sorts of thing that the engine declares before a shader's own code."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple


class Declaration(NamedTuple):
    """`type` is a function's result. `parts` are its parameters, or a struct's fields.

    One with a `doc` is meant for authors; the rest is reachable but internal. `reads` is an `f32`
    expression that stands for what the real function reads beside its parameters.
    """

    sort: Literal["fn", "struct", "var", "const"]
    name: str
    signature: str
    type: str = ""
    parts: Mapping[str, str] = MappingProxyType({})
    doc: str = ""
    reads: str = ""
    field_docs: Mapping[str, str] = MappingProxyType({})

    @property
    def is_bound(self) -> bool:
        return self.sort == "var" and "<private>" not in self.signature

    def stub(self) -> str:
        """WGSL that the compiler judges as it would the real thing."""
        if self.sort == "struct":
            return self.signature + ("" if self.parts else " { position: vec4f }")
        if self.sort != "fn":
            return f"{self.signature};"
        # The result must depend on the arguments, or a branch on it would pass for uniform.
        terms = [f"f32({name}{_scalar_in(type)})" for name, type in self.parts.items()]
        total = " + ".join(filter(None, [*terms, self.reads])) or "0f"
        result = f"return {self.type}();"
        return f"{self.signature} {{ if {total} > 0 {{ {result} }} {result} }}"


def _scalar_in(type: str) -> str:
    return ".uv.x" if type == "FragContext" else ".x" if type.startswith("vec") else ""


def _typed_names(text: str) -> dict[str, str]:
    """`a: f32, b: array<f32,2>`: only the commas between two names have a space after them."""
    return {name: type for part in text.split(", ") if part for name, type in [part.split(": ")]}


def function(signature: str, doc: str = "", reads: str = "") -> Declaration:
    name, _, rest = signature.partition("(")
    parameters, _, result = rest.partition(") -> ")
    return Declaration("fn", name, f"fn {signature}", result, _typed_names(parameters), doc, reads)


def struct(name: str, fields: str | Mapping[str, str], doc: str = "") -> Declaration:
    """`fields` may map each `name: type` to its meaning."""
    listed = fields if isinstance(fields, str) else ", ".join(fields)
    parts = _typed_names(listed)
    docs = {} if isinstance(fields, str) else dict(zip(parts, fields.values(), strict=True))
    return Declaration("struct", name, f"struct {name} {{ {listed} }}", name, parts, doc, "", docs)


def opaque(name: str) -> Declaration:
    """A struct whose fields are not known to us."""
    return Declaration("struct", name, f"struct {name}", name)


def variable(name: str, type: str, space: str = "", doc: str = "") -> Declaration:
    keyword = f"var<{space}>" if space else "var"
    return Declaration("var", name, f"{keyword} {name}: {type}", type, doc=doc)


def constant(name: str, value: str) -> Declaration:
    return Declaration("const", name, f"const {name} = {value}")
