"""Reads a bundle from front to back, checking each record and seeking past the bulk data."""

from __future__ import annotations

import math
import os
import struct
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import BinaryIO, NoReturn

from matls.core.findings import Finding, Rule
from matls.core.text import UTF8_MARK, counted
from matls.formats.ludus import MAGIC
from matls.formats.ludus.bundle import layouts, rules
from matls.formats.ludus.bundle.fields import NEWEST, NONE, Condition, Field, Layout, shown
from matls.formats.ludus.bundle.layouts import MIB
from matls.formats.ludus.bundle.models import MODELS, PROGRAM_MODEL
from matls.formats.ludus.bundle.records import Record
from matls.formats.ludus.rules import OVER_LIMIT
from matls.images.png import LFS_POINTER
from matls.shapes.rules import OUT_OF_RANGE, UNKNOWN_VALUE

# An environment can be 200 MB of pixels, so it is read in pieces.
_PIECE = 1 << 18
_FLOAT_SIZE = 4
# The top bytes of the floats from 0 to below 8192.
_SURELY_RADIANCE = bytes(range(0x46))
_HEAD = 64
_VERSION_END = len(MAGIC) + 4


class _Stop(Exception):
    """The place of the next record is not known."""


class Bundle:
    """What could be read of a file. `version` is None if it is no bundle at all."""

    def __init__(self, stream: BinaryIO) -> None:
        self.findings: list[Finding] = []
        self.version: int | None = None
        # Each one's record, and where its pixels start.
        self.textures: list[tuple[Record, int]] = []
        self.materials: list[Record] = []
        self.programs: dict[Record, bytes] = {}
        self.objects: list[Record] = []
        self._stream = stream
        self._size = stream.seek(0, os.SEEK_END)
        self._offset = stream.seek(0)
        with suppress(_Stop):
            self._read()
        self._check_surface_maps()

    def _read(self) -> None:
        self._version = self._read_version()
        self._limits = layouts.limits_of(self._version)
        if self._size > self._limits.file_bytes:
            most = self._limits.file_bytes
            message = f"the file has {self._size:,} bytes; {self._takes(f'{most // MIB} MiB')}"
            self._stop(OVER_LIMIT, "length", most, message)
        self._read_header()
        self._read_textures()
        for material in self._records("materials", layouts.MATERIAL, "MaterialCount"):
            self._read_material(material)
        self._read_meshes()
        self.objects += _identified(self._records("objects", layouts.OBJECT, "ObjectCount"))
        if self._version >= layouts.FIRST_WITH_LIGHTING:
            self._read_lighting()
        if self._offset < self._size:
            extra = counted(self._size - self._offset, "byte")
            message = f"the file goes on for {extra} after its last record"
            self._stop(rules.BUNDLE_LENGTH, "length", self._offset, message)

    def _read_version(self) -> int:
        head = self._stream.read(_HEAD)
        self._stream.seek(0)
        if not MAGIC.startswith(head[: len(MAGIC)]):
            message = f"found {shown(head[: len(MAGIC)])}; {_what_else(head)}"
            self._stop(rules.NOT_A_BUNDLE, "Header.Magic", 0, message)
        if len(head) < _VERSION_END:
            self._ends_early("the header", Layout(layouts.HEADER, NEWEST).size)
        version = self.version = int.from_bytes(head[len(MAGIC) : _VERSION_END], "little")
        if version == 0:
            self._stop(OUT_OF_RANGE, "Header.Version", len(MAGIC), f"found 0; want 1 to {NEWEST}")
        if version > NEWEST:
            message = f"found {version}; matlint knows 1 to {NEWEST}, so the rest is not checked"
            self._stop(rules.UNKNOWN_VERSION, "Header.Version", len(MAGIC), message)
        return version

    def _read_header(self) -> None:
        header = self._header = self._record("Header", Layout(layouts.HEADER, self._version))
        for name, allowed in self._limits.counts.items():
            if header.values[name] < allowed.start:
                header.report(OUT_OF_RANGE, name, f"want {allowed.start} to {allowed[-1]}")
                raise _Stop
            self._require_within(header, name, header.values[name], allowed[-1], str(allowed[-1]))
        header.check_fields(header)
        header.check_conditions(layouts.HEADER_CONDITIONS)

    def _read_textures(self) -> None:
        total, most = 0, self._limits.texture_bytes
        for texture in self._sizes(
            "textures", layouts.TEXTURE, "TextureCount", layouts.TEXTURE_CONDITIONS
        ):
            size = texture.values["ByteCount"]
            total += size
            self._require_within(
                texture, "ByteCount", total, most, f"{most // MIB} MiB of textures"
            )
            self._skip(size, f"the pixels of {texture.path}")
            self.textures.append((texture, self._offset - size))

    def _read_material(self, material: Record) -> None:
        self.materials.append(material)
        material.check_conditions(layouts.MATERIAL_CONDITIONS)
        number = material.values.get("Model")
        if number is None:
            return
        model = MODELS[number] if number < len(MODELS) else None
        if model is None:
            material.report(UNKNOWN_VALUE, "Model", f"want 0 to {len(MODELS) - 1}")
        elif model.since > self._version:
            why = f"{model.name} needs version {model.since}, not {self._version}"
            material.report(rules.MODEL_TOO_NEW, "Model", why)
        else:
            material.check_tests(model.tests, model.name)
            material.check_conditions(model.conditions)
        if number == PROGRAM_MODEL:
            self._read_program(material)

    def _read_program(self, material: Record) -> None:
        from matls.formats.ludus.bundle import program

        start = self._offset
        data = self.programs[material] = self._take(program.SIZE, f"{material.path}.Program")
        if "Model" in material.sound and (fault := program.first_fault(data)):
            material.report_at(rules.BAD_PROGRAM, "Program", start + fault[0], fault[1])

    def _check_surface_maps(self) -> None:
        owners = {each.sound.get("SurfaceTexture", NONE): each for each in reversed(self.materials)}
        owners.pop(NONE, None)
        for material in self.materials if owners else ():
            for field in ("Texture", "EmissionTexture"):
                if owner := owners.get(material.sound.get(field)):
                    why = f"that is the SurfaceTexture of {owner.path}, so it cannot hold colours"
                    material.report(rules.SURFACE_MAP_AS_COLOUR, field, why)

    def _read_meshes(self) -> None:
        limits, all_vertices, all_indices = self._limits, 0, 0
        for mesh in self._sizes("meshes", layouts.MESH, "MeshCount"):
            vertices, indices = mesh.values["VertexCount"], mesh.values["IndexCount"]
            all_vertices += vertices
            all_indices += indices
            for field, amount, most, what in (
                ("VertexCount", all_vertices, limits.vertices, "vertices in all"),
                ("IndexCount", indices, limits.mesh_indices, "indices in a mesh"),
                ("IndexCount", all_indices, limits.indices, "indices in all"),
            ):
                self._require_within(mesh, field, amount, most, f"{most:,} {what}")
            size = vertices * layouts.vertex_size(self._version) + indices * layouts.INDEX_SIZE
            self._skip(size, f"the {vertices:,} vertices and {indices:,} indices of {mesh.path}")

    def _read_lighting(self) -> None:
        lighting = self._record("lighting", Layout(layouts.LIGHTING, self._version))
        for field in lighting.layout.fields:
            lighting.check_field(field, self._header)
            if field.name in layouts.LIGHTING_SIZES and field.name not in lighting.sound:
                raise _Stop
        lighting.check_conditions(layouts.LIGHTING_CONDITIONS)
        if "EnvironmentWidth" not in lighting.sound:
            raise _Stop
        for light in _identified(self._records("lights", layouts.LIGHT, "LightCount", lighting)):
            light.check_conditions(layouts.LIGHT_CONDITIONS)
        self._read_environment(lighting)

    def _read_environment(self, lighting: Record) -> None:
        width, height = lighting.values["EnvironmentWidth"], lighting.values["EnvironmentHeight"]
        start, size = self._offset, width * height * layouts.TEXEL_SIZE
        self._skip(size, f"the environment's {width} x {height} texels")
        self._offset = self._stream.seek(start)
        for done in range(0, size, _PIECE):
            piece = self._take(min(_PIECE, size - done), "the environment")
            if fault := _first_bad_radiance(piece):
                offset = done + fault[0]
                row, column = divmod(offset // layouts.TEXEL_SIZE, width)
                message = (
                    f"found {shown(fault[1])} in row {row}, column {column};"
                    f" want {layouts.RADIANCE.want}"
                )
                lighting.report_at(OUT_OF_RANGE, "EnvironmentTexels", start + offset, message)
                break
        self._offset = start + size

    def _records(
        self, path: str, fields: tuple[Field, ...], count: str, counter: Record | None = None
    ) -> Iterator[Record]:
        """As many as the field `count` of the header, or of `counter`, says."""
        layout = Layout(fields, self._version)
        for index in range((counter or self._header).values[count]):
            record = self._record(f"{path}[{index}]", layout)
            record.check_fields(self._header)
            yield record

    def _sizes(
        self, path: str, fields: tuple[Field, ...], count: str, conditions: Sequence[Condition] = ()
    ) -> Iterator[Record]:
        """Records that say how much data follows them, so that their first fault is the last."""
        before = len(self.findings)
        for record in self._records(path, fields, count):
            record.check_conditions(conditions)
            if len(self.findings) > before:
                del self.findings[before + 1 :]
                raise _Stop
            yield record

    def _record(self, path: str, layout: Layout) -> Record:
        start = self._offset
        data = self._take(layout.size, "the header" if start == 0 else path)
        return Record(path, start, layout, data, self.findings)

    def _take(self, size: int, what: str) -> bytes:
        data = self._stream.read(size)
        if len(data) < size:
            self._size = self._offset + len(data)  # It may have shrunk while it was being read.
            self._ends_early(what, size)
        self._offset += size
        return data

    def _skip(self, size: int, what: str) -> None:
        if self._offset + size > self._size:
            self._ends_early(what, size)
        self._offset = self._stream.seek(self._offset + size)

    def _ends_early(self, what: str, size: int) -> NoReturn:
        short = counted(self._offset + size - self._size, "byte")
        message = f"the file ends {short} before the end of {what}"
        message = message if self._size else "the file is empty; cook the scene again"
        self._stop(rules.BUNDLE_LENGTH, "length", self._size, message)

    def _require_within(
        self, record: Record, field: str, amount: int, most: float, limit: str
    ) -> None:
        if amount > most:
            record.report(OVER_LIMIT, field, self._takes(limit))
            raise _Stop

    def _takes(self, limit: str) -> str:
        return f"a version {self._version} bundle takes at most {limit}"

    def _stop(self, rule: Rule, path: str, offset: int, message: str) -> NoReturn:
        self.findings.append(Finding(rule, None, message, path=path, offset=offset))
        raise _Stop


def _identified(records: Iterable[Record]) -> Iterator[Record]:
    """The same records, with each repeated source id reported."""
    owners: dict[int, Record] = {}
    for record in records:
        id = record.sound.get("SourceId")
        if id and (owner := owners.setdefault(id, record)) is not record:
            record.report(rules.BAD_SOURCE_ID, "SourceId", f"{owner.path} has that id already")
        yield record


def _first_bad_radiance(floats: bytes) -> tuple[int, float] | None:
    """Its offset and value. Most pieces are cleared without unpacking a float."""
    if not floats[_FLOAT_SIZE - 1 :: _FLOAT_SIZE].translate(None, _SURELY_RADIANCE):
        return None
    channels = struct.unpack(f"<{len(floats) // _FLOAT_SIZE}f", floats)
    holds = layouts.RADIANCE.holds
    if holds(channels) and not math.isnan(sum(channels)):
        return None
    return next((_FLOAT_SIZE * at, each) for at, each in enumerate(channels) if not holds(each))


def _what_else(head: bytes) -> str:
    if head.startswith(LFS_POINTER):
        return "this is a Git LFS pointer, not the bundle itself: run git lfs pull"
    if head.removeprefix(UTF8_MARK).lstrip().startswith(b"{"):
        return "this is JSON, not a cooked bundle; a scene source's name ends in .luscene.json"
    return 'a bundle begins with "LUSCN01" and a zero byte'
