"""Whether the `mat_` materials of a `.glb` model will be linked to the library."""

from __future__ import annotations

import json
import re
import struct
from collections.abc import Iterator, Sequence

from matls.core.findings import WARNING, Finding, Sample
from matls.core.spelling import did_you_mean
from matls.core.text import printable, quoted
from matls.formats.base import FixedFindingKind, Kind, Lookalike
from matls.formats.dyingstar import locations
from matls.formats.dyingstar.examples import ID, Files, material, resource, rule
from matls.formats.dyingstar.locations import project_of
from matls.images.png import LFS_POINTER
from matls.syntax.values import Value, member
from matls.workspace import disk
from matls.workspace.file import File

_HEADER = struct.Struct("<4sIII4s")
_NAME = rb'"name"\s*+:\s*+("(?:[^"\\]|\\.)*+")'
# What Godot trims from the ends of a name.
_BLANKS = "".join(map(chr, range(33)))


def glb(document: Value) -> bytes:
    """A model with no binary chunk."""
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    return _HEADER.pack(b"glTF", 2, _HEADER.size + len(text), len(text), b"JSON") + text


def _example(description: str, **members: object) -> Files:
    document = {"meshes": [{"primitives": [{"material": 0}]}], "materials": [members]}
    model = Sample(f"a model whose material {description}", lambda: glb(document))
    return material() | resource() | {"assets/crate.glb": model}


_LINKED = _example(f"is called {ID}", name=ID)

UNLINKED_MATERIAL = rule(
    "unlinked-material",
    WARNING,
    """On import, Godot swaps each material of a model whose name starts with `mat_` for the
    library's `<name>/<name>.tres`, and that file is not there. The name must match exactly, so
    Blender's `.001` copies find nothing.""",
    bad=_example(f"is called {ID}.001", name=f"{ID}.001"),
    good=_LINKED,
)
EMBEDDED_TEXTURE = rule(
    "embedded-texture",
    WARNING,
    """A model's `mat_` material comes with a base colour texture, which only adds weight: Godot
    swaps the whole material for the library's.""",
    bad=_example(
        "has a base colour texture",
        name=ID,
        pbrMetallicRoughness={"baseColorTexture": {"index": 0}},
    ),
    good=_LINKED,
)
MODEL_UNREADABLE = rule(
    "model-unreadable",
    WARNING,
    "A `.glb` file is damaged, a Git LFS pointer or past a limit, so its materials are unknown.",
    bad=_LINKED | {"assets/crate.glb": "version https://git-lfs.github.com/spec/v1\n"},
    good=_LINKED,
)


class _Model(Kind):
    """`file.value` is the text of the JSON chunk."""

    title = "DyingStar model"
    is_binary = True

    def check(self, file: File) -> Sequence[Finding]:
        try:
            document = json.loads(file.value)
        except (ValueError, RecursionError):
            return [_unreadable("its JSON chunk is damaged; export it from Blender again")]
        found = [
            (index, finding)
            for index, name, entry in _shared_materials(document)
            for finding in _judge(name, entry, file, f"materials[{index}]")
        ]
        offsets = _name_offsets(file.value) if found else {}
        for index, finding in found:
            finding.offset = offsets.get(document["materials"][index]["name"], _HEADER.size)
        return [finding for _, finding in found]

    def show(self, file: File) -> Sequence[Sequence[str]] | None:
        try:
            used = _shared_materials(json.loads(file.value))
        except (ValueError, RecursionError):
            return None
        rows = [
            [str(index), printable(name), "yes" if _is_linked(name, file) else "no"]
            for index, name, _ in used
        ]
        return [["material", "name", "linked"], *rows]


def recognise(file: File) -> Kind | Lookalike | None:
    """For a `.glb` in a project that has a library."""
    try:
        file.value = _json_chunk(file)
    except disk.Unreadable as error:
        return _Unreadable(MODEL.title, _unreadable(str(error)))
    if locations.ID_PREFIX.encode() in file.value:
        return MODEL
    return (
        Lookalike(f"none of its materials starts with {locations.ID_PREFIX}")
        if file.named
        else None
    )


class _Unreadable(FixedFindingKind):
    is_binary = True


def _unreadable(why: str) -> Finding:
    return Finding(MODEL_UNREADABLE, None, f"its materials were not checked: {why}", offset=0)


def _json_chunk(file: File) -> bytes:
    head = file.workspace.head(file.path, len(LFS_POINTER))
    if head == LFS_POINTER:
        raise disk.Unreadable("it is a Git LFS pointer, not the model; run `git lfs pull`")
    magic, version, _, length, name = _HEADER.unpack_from(head.ljust(_HEADER.size, b"\0"))
    if (magic, version, name) != (b"glTF", 2, b"JSON"):
        raise disk.Unreadable("it is not a binary glTF 2.0 file" if head else "the file is empty")
    if length > disk.MAX_TEXT:
        raise disk.Unreadable(f"its JSON chunk is over the limit of {disk.MAX_TEXT >> 20} MiB")
    text = file.workspace.head(file.path, _HEADER.size + length)[_HEADER.size :]
    if len(text) < length:
        raise disk.Unreadable("the file is cut short")
    return text


def _items(container: Value, key: str) -> list[Value]:
    items = member(container, key)
    return items if type(items) is list else []


def _shared_materials(document: Value) -> Iterator[tuple[int, str, Value]]:
    """The index, trimmed name and entry of each `mat_` material that a surface uses."""
    surfaces = (each for mesh in _items(document, "meshes") for each in _items(mesh, "primitives"))
    used = {index for each in surfaces if type(index := member(each, "material")) in (int, float)}
    for index, entry in enumerate(_items(document, "materials")):
        name = member(entry, "name")
        if (
            index in used
            and type(name) is str
            and name.strip(_BLANKS).startswith(locations.ID_PREFIX)
        ):
            yield index, name.strip(_BLANKS), entry


def _name_offsets(text: bytes) -> dict[str, int]:
    offsets: dict[str, int] = {}
    for match in re.compile(_NAME).finditer(text, max(text.find(b'"materials"'), 0)):
        offsets.setdefault(match[1][1:-1].decode(errors="replace"), _HEADER.size + match.start(1))
    return offsets


def _is_linked(name: str, file: File) -> bool:
    folder = file.workspace.entry(locations.material_folders, project_of(file), name)
    return bool(folder and locations.file_in(file.workspace, folder, f"{name}.tres"))


def _judge(name: str, entry: Value, file: File, path: str) -> Iterator[Finding]:
    if not _is_linked(name, file):
        message = f"{quoted(name)} will not be linked: {_why_unlinked(name, file)}"
        yield Finding(UNLINKED_MATERIAL, None, message, path=f"{path}.name")
    if member(member(entry, "pbrMetallicRoughness"), "baseColorTexture") is not None:
        message = (
            f"{quoted(name)} comes with a base colour texture, though the library supplies it;"
            " export the model from Blender without images"
        )
        path += ".pbrMetallicRoughness.baseColorTexture"
        yield Finding(EMBEDDED_TEXTURE, None, message, path=path)


def _why_unlinked(name: str, file: File) -> str:
    known = file.workspace.memo(locations.material_folders, project_of(file))
    if name in known:
        return f"its folder has no {quoted(name + '.tres')}; rebuild the shared materials in Godot"
    original, _, number = name.rpartition(".")
    if number.isdigit() and original in known:
        return f"it is Blender's copy of {quoted(original)}; assign the original and export again"
    hint = did_you_mean(file.nearest(name, known)) or "; export it there, or rename it in Blender"
    return f"the library has no such material{hint}"


MODEL = _Model()
