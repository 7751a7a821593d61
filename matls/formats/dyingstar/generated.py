"""The files that Godot derives from a manifest, `<id>.tres` and `<map>.import`, against it."""

from __future__ import annotations

import os
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matls.core.findings import WARNING, Finding, Related, Rule
from matls.core.text import Span, shortened
from matls.formats.base import Kind
from matls.formats.dyingstar import godot_text, locations, reading
from matls.formats.dyingstar.examples import FOLDER, GREY, mapped, material, resource, rule
from matls.formats.dyingstar.godot_text import Entry, Section
from matls.formats.dyingstar.namespaces import MAP_FILES, MATERIALS
from matls.formats.dyingstar.reading import Manifest
from matls.syntax.encoding import wrong_encoding
from matls.syntax.values import Value, is_number, member
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.names import Mention


def _imported(mode: int) -> dict[str, str]:
    text = f'[params]\n\nroughness/mode={mode}\nroughness/src_normal=""\n'
    return {f"{FOLDER}/tex_metal_plate_roughness.png.import": text}


STALE_RESOURCE = rule(
    "stale-resource",
    WARNING,
    """A material's `.tres` does not hold what its manifest says, so the game shows something else,
    and the project's Godot tests fail. Values are compared, never dates or text.""",
    bad=material(roughness=0.4) | resource(),
    good=material(roughness=0.4) | resource("roughness = 0.4"),
)
STALE_IMPORT = rule(
    "stale-import",
    WARNING,
    """A map's `.import` file has the wrong roughness settings, and the project's Godot tests fail.
    With a normal map, the `roughness` map wants mode 2 and the `orm` map mode 3, each with the
    normal map's path. Every other map wants mode 1 and no path.""",
    bad=mapped(roughness=GREY) | _imported(0),
    good=mapped(roughness=GREY) | _imported(1),
)

_NO_TEXTURE = "null"
_TEXTURES = {
    "albedo": ["albedo"],
    "normal": ["normal"],
    "emissive": ["emission"],
    "ao": ["ao"],
    "roughness": ["roughness"],
    "metallic": ["metallic"],
    "orm": ["ao", "roughness", "metallic"],
}
# What a texture brings with it, by the slot that it fills.
_WITH_TEXTURE = {
    "normal": {"normal_enabled": "true"},
    "emission": {"emission_enabled": "true"},
    "ao": {"ao_enabled": "true", "ao_light_affect": "1"},
    "roughness": {"roughness": "1"},
    "metallic": {"metallic": "1"},
}
_PACKED_CHANNELS = {"roughness_texture_channel": "1", "metallic_texture_channel": "2"}
# Godot leaves a property out of the file when it has this value.
_DEFAULTS = {
    "resource_name": '""',
    "albedo_color": "Color(1, 1, 1, 1)",
    "uv1_scale": "Vector3(1, 1, 1)",
    "roughness": "1",
    "metallic": "0",
    "transparency": "0",
    "alpha_scissor_threshold": "0.5",
    "ao_light_affect": "0",
    **{f"{slot}_texture": _NO_TEXTURE for slots in _TEXTURES.values() for slot in slots},
    **{f"{slot}_enabled": "false" for slot in ("normal", "emission", "ao")},
    **dict.fromkeys(_PACKED_CHANNELS, "0"),
}
_ROUGHNESS_MODES = {"roughness": "2", "orm": "3"}
_MOST_LISTED = 4


class _Difference(NamedTuple):
    key: str
    found: str | None
    wanted: str
    span: Span | None


class _Generated(Kind):
    """One finding for a file, however many values differ: one step cures them all."""

    defines_names = False
    stale: Rule
    section: str

    def check(self, file: File) -> Sequence[Finding]:
        try:
            data = file.read()
        except Unreadable as error:
            return [self._finding(file, None, f"cannot read the file: {error}")]
        manifest = file.workspace.memo(reading.manifest_in, file.folder)
        if manifest is None or reading.roles(manifest) is None:
            return ()
        if wrong_encoding(data):
            return [self._finding(file, None, "the file is not UTF-8 text")]
        sections = godot_text.sections(data)
        own = next((each for each in sections if each.name == self.section), None)
        if own is None:
            return [self._finding(file, None, f"the file has no [{self.section}] section")]
        differences = list(self.differences(file, manifest, sections, own))
        if not differences:
            return ()
        told = [
            f"{each.key} is {shortened(each.found or 'not set')} but should be {each.wanted}"
            for each in differences[:_MOST_LISTED]
        ]
        if len(differences) > len(told):
            told.append(f"{len(differences) - len(told)} more differ")
        first = next((each for each in differences if each.span), differences[0])
        what = f"out of step with {locations.MANIFEST}: {', '.join(told)}"
        return [self._finding(file, first.span or own.span, what, first.key)]

    def _finding(self, file: File, span: Span | None, what: str, key: str = "") -> Finding:
        related = [Related("the manifest", path=os.path.join(file.folder, locations.MANIFEST))]
        message = f"{what}; rebuild the shared materials in Godot"
        return Finding(self.stale, span, message, related=related, path=key)

    @abstractmethod
    def differences(
        self, file: File, manifest: Manifest, sections: list[Section], own: Section
    ) -> Iterator[_Difference]: ...


class _Resource(_Generated):
    title = "DyingStar material resource"
    stale = STALE_RESOURCE
    section = "resource"

    def differences(
        self, file: File, manifest: Manifest, sections: list[Section], own: Section
    ) -> Iterator[_Difference]:
        kind = sections[0].attributes.get("type")
        if kind and kind.text != '"StandardMaterial3D"':
            yield _Difference("type", kind.text, '"StandardMaterial3D"', kind.span)
            return
        paths = {id: path.text for id, path in _external(sections)}
        for key, wanted in _properties(manifest, file).items():
            entry = own.entries.get(key)
            found = entry and entry.text
            if found and found.startswith("ExtResource"):
                found = paths.get(found.removeprefix("ExtResource").strip('( ")'), found)
            if wanted and not godot_text.is_same(
                wanted, _DEFAULTS[key] if found is None else found
            ):
                yield _Difference(key, found, wanted, entry and entry.span)

    def mentions(self, file: File) -> Sequence[Mention]:
        sections = godot_text.sections(file.read())
        home = '"' + locations.resource_path(file.folder, "")
        names = [(path, home, MAP_FILES) for _, path in _external(sections)]
        titles = [each.entries.get("resource_name") for each in sections if each.name == "resource"]
        mentions = []
        for (text, span), prefix, namespace in [
            *names,
            *((t, '"', MATERIALS) for t in titles if t),
        ]:
            if text.startswith(prefix) and text[len(prefix) :].endswith('"'):
                inside = Span(min(span.start + len(prefix.encode()), span.end - 1), span.end - 1)
                mentions.append(Mention(inside, namespace, text[len(prefix) : -1]))
        return mentions


class _Import(_Generated):
    title = "DyingStar map's import settings"
    stale = STALE_IMPORT
    section = "params"

    def differences(
        self, file: File, manifest: Manifest, sections: list[Section], own: Section
    ) -> Iterator[_Difference]:
        names = reading.map_names(manifest)
        roles = [role for role, name in names.items() if name + ".import" == file.name]
        normal = _present(manifest, file).get("normal")
        if len(roles) != 1 or (roles[0] in _ROUGHNESS_MODES and "normal" in names and not normal):
            return  # The manifest is at fault, and has been told so.
        mode = _ROUGHNESS_MODES.get(roles[0]) if normal else None
        source = normal if mode and normal else '""'
        settings = {"roughness/mode": mode or "1", "roughness/src_normal": source}
        for key, wanted in settings.items():
            entry = own.entries.get(key)
            if not godot_text.is_same(wanted, entry.text if entry else '""'):
                yield _Difference(key, entry and entry.text, wanted, entry and entry.span)


def _external(sections: list[Section]) -> Iterator[tuple[str, Entry]]:
    """The id and the path of each file that a resource uses."""
    for name, _, attributes, _ in sections:
        if name == "ext_resource" and "id" in attributes and "path" in attributes:
            yield attributes["id"].text.strip('"'), attributes["path"]


def _present(manifest: Manifest, file: File) -> dict[str, str]:
    """For each role whose file is there, its path as Godot writes it."""
    return {
        role: f'"{locations.resource_path(file.folder, name)}"'
        for role, name in reading.map_names(manifest).items()
        if role in _TEXTURES and locations.file_in(file.workspace, file.folder, name)
    }


def _written(template: str, value: Value, *, inverse: bool = False) -> str | None:
    """Numbers of the manifest as Godot writes them; None if they are not fit for that."""
    numbers = value if type(value) is list else [value]
    if len(numbers) != template.count("{}") or not all(
        is_number(each) and abs(each) < 1e30 and (each > 0 or not inverse) for each in numbers
    ):
        return None
    return template.format(*(f"{1 / each if inverse else each:.7g}" for each in numbers))


def _properties(manifest: Manifest, file: File) -> dict[str, str | None]:
    """What the `.tres` should hold. None is for what a faulty manifest leaves open."""
    listed, present = reading.roles(manifest) or {}, _present(manifest, file)
    wanted: dict[str, str | None] = dict(_DEFAULTS)
    wanted["resource_name"] = f'"{os.path.basename(file.folder)}"'
    wanted["uv1_scale"] = _written(
        "Vector3({}, {}, 1)", manifest.get("physical_size_m"), inverse=True
    )
    wanted["albedo_color"] = _written("Color({}, {}, {}, 1)", manifest.get("albedo_color", [1] * 3))
    for key in ("roughness", "metallic"):
        if key in manifest:
            wanted[key] = None if listed.keys() & {key, "orm"} else _written("{}", manifest[key])
    if "alpha" in manifest and "albedo" in listed:
        mode = member(manifest["alpha"], "mode") if "albedo" in present else None
        wanted["transparency"] = "2" if mode == "scissor" else "1" if mode == "blend" else None
        if mode != "blend":
            threshold = manifest["alpha"].get("threshold", 0.5) if mode == "scissor" else None
            wanted["alpha_scissor_threshold"] = _written("{}", threshold)
    for role in (each for each in _TEXTURES if each in listed):
        brought = dict(_PACKED_CHANNELS) if role == "orm" else {}
        for slot in _TEXTURES[role]:
            brought |= {f"{slot}_texture": present.get(role, ""), **_WITH_TEXTURE.get(slot, {})}
        # A map that is missing is the manifest's fault, and says nothing against this file.
        wanted |= brought if role in present else dict.fromkeys(brought)
    return wanted


RESOURCE = _Resource()
IMPORT = _Import()
