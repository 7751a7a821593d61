"""The shapes of keys and paths. An asset without a `src` has its path for a key."""

from __future__ import annotations

from matls.core.findings import Finding, value_at
from matls.formats.nacatamalon.scene.namespaces import FILES, KEYS
from matls.formats.nacatamalon.scene.programs import declaration_of
from matls.formats.nacatamalon.scene.shapes import Surroundings
from matls.shapes import (
    Bool,
    Check,
    Dynamic,
    Field,
    Name,
    Ref,
    Shape,
    ValueContext,
    ValuePolicy,
    rules,
)
from matls.shapes.policy import shown
from matls.shapes.scalars import TextTest
from matls.syntax.values import Value, text_of
from matls.workspace.file import File

PATHS = {type: Ref(names) for type, names in FILES.items()}


def key_of(type: str, test: TextTest | None = None) -> Shape:
    as_key = Ref(KEYS[type], test=test)

    def choose(context: ValueContext) -> Shape:
        name = text_of(context.value)
        found = name and declaration_of(context.file, type, name)
        return PATHS[type] if found and found.asset.key_is_path else as_key

    return Dynamic(choose, as_key)


class AssetRecord(Surroundings):
    def __init__(self, type: str, *more: Field) -> None:
        name = Name(KEYS[type])
        key = Dynamic(
            lambda context: name if text_of(context.sibling("src")) else PATHS[type], name
        )
        src = Field("src", PATHS[type], "The file, from the page's root.", default="the key")
        doc = "What materials call it. All the game's scenes share their keys."
        super().__init__(src, *more, shown=[Field("key", key, doc, required=True)])

    def compile(self, policy: ValuePolicy) -> Check:
        check_rest = super().compile(policy)

        def check(value: Value, file: File) -> list[Finding] | None:
            if type(key := value.get("key")) is str:
                return check_rest(value, file)
            rule, found = (
                (rules.WRONG_TYPE, f"found {shown(key)}")
                if "key" in value
                else (rules.MISSING_FIELD, "missing")
            )
            return [
                Finding(
                    rule,
                    value_at("key"),
                    f"{found}; without a string here the engine drops the asset",
                )
            ]

        return check


SHADER_ASSET = AssetRecord("shader")
TEXTURE_ASSET = AssetRecord(
    "texture",
    Field("mipmaps", Bool(), "Makes smaller copies for when it is far away.", default="false"),
)
