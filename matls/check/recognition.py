"""Says what a file is: which engine's, and of which kind."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from matls import formats
from matls.config import CONFIG_NAME, Config
from matls.config.baseline import BASELINE_NAME
from matls.core.findings import Finding
from matls.core.settings import Declaration, Settings
from matls.formats import Row
from matls.formats.base import Format, Kind, Lookalike, UniformFolder
from matls.formats.base.unused import IMAGE_ENDINGS, UNUSED_IMAGE, UNUSED_IMAGE_KIND, is_unused
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.names import Namespace

if TYPE_CHECKING:
    from matls.formats.declared import Declared

_EXCLUDED = Lookalike("the configuration excludes it")
_DISOWNED = Lookalike('the configuration sets its format to "none"')
_HIDDEN = Lookalike("it is a hidden file")


class Recognition(NamedTuple):
    """`format` is the engine's id or the declared name, or "" if the settings set it aside."""

    file: File
    format: str
    kind: Kind | Lookalike


class Recogniser:
    def __init__(self, workspace: Workspace, config: Config) -> None:
        self.workspace = workspace
        self._config = config
        self._settings_for = config.settings_for
        self._by_extension: dict[tuple[str, bool], Sequence[tuple[str, Format]]] = {}

    def settings(self, folder: str) -> Settings:
        return self.workspace.memo(self._settings_for, folder)

    def format(self, id: str) -> Format:
        """The one that a recognition names."""
        return formats.ROWS[id].load() if id in formats.ROWS else self._declared

    def file(self, path: str) -> File:
        folder, name = os.path.split(path)
        return File(self.workspace, folder, name, self.settings(folder))

    def recognise(
        self, path: str, *, named: bool = False, needed: bool = False
    ) -> Recognition | None:
        file = self.file(path)
        file.needed = needed
        recognised = self._configured(file, named, file.settings.declaration_for(path))
        return recognised or self._unused_image(file)

    def recognise_all(
        self, folder: str, names: Sequence[str], *, named: bool = False
    ) -> Iterator[tuple[File, str, Kind | Lookalike]]:
        """As `recognise`, for each file of a folder that at least looks like ours."""
        workspace, settings = self.workspace, self.settings(folder)
        if settings.declarations and not named:
            prefix, listing = os.path.join(folder, ""), settings.declarations.listing
            listed = {name: each for name in names if (each := listing(prefix + name))}
            yield from self._recognise_listed(folder, listed)
            names = [name for name in names if name not in listed]
        id, uniform_folder = (
            self._uniform_folder(folder)
            if len(names) > 1 and not (named or settings.formats)
            else ("", None)
        )
        if uniform_folder:
            fitting = list(filter(uniform_folder.fits, names))
            if settings.excludes:
                fitting = [
                    name for name in fitting if not settings.is_excluded(folder + os.sep + name)
                ]
            contents = workspace.read_ahead(folder, fitting)
            for name in fitting:
                file = File(workspace, folder, name, settings)
                file.data = contents.get(name)
                yield file, id, uniform_folder.kind
            names = sorted(set(names).difference(fitting)) if len(fitting) < len(names) else ()
        for name in names:
            if named or self._candidates(name, named) or settings.formats:
                file = File(workspace, folder, name, settings)
                listed_by = settings.declaration_for(file.path) if named else None
                if recognised := self._configured(file, named, listed_by):
                    yield recognised
                    continue
            if _may_be_unused_image(name, settings) and (
                image := self._unused_image(File(workspace, folder, name, settings))
            ):
                yield image

    def _unused_image(self, file: File) -> Recognition | None:
        """An image is no file of ours, until there is something to say of it."""
        if _may_be_unused_image(file.name, file.settings) and not file.settings.is_excluded(
            file.path
        ):
            for row in formats.rows_for(file.name, named=True):
                if is_unused(file, row.load().names_of(file)):
                    return Recognition(file, row.id, UNUSED_IMAGE_KIND)
        return None

    def _recognise_listed(
        self, folder: str, listed: Mapping[str, Declaration]
    ) -> Iterator[tuple[File, str, Kind | Lookalike]]:
        workspace, settings = self.workspace, self.settings(folder)
        contents = workspace.read_ahead(folder, list(listed))
        is_plain = not (settings.excludes or settings.formats)
        # Where nothing but the declaration decides, one file's answer serves the next.
        like: Declaration | None = None
        for name, declaration in listed.items():
            file = File(workspace, folder, name, settings)
            file.data = contents.get(name)
            if declaration is not like or name[0] == ".":
                answer = self._configured(file, False, declaration)
                is_usual = is_plain and answer and answer.format == declaration.name
                like = (
                    declaration
                    if is_usual and self._declared.is_uniform(file, declaration)
                    else None
                )
            if answer:
                yield file, answer.format, answer.kind

    def _uniform_folder(self, folder: str) -> tuple[str, UniformFolder | None]:
        for row in formats.TABLE:
            if self.is_within(row, folder) and (
                uniform_folder := row.load().uniform_folder(self.workspace, folder)
            ):
                return row.id, uniform_folder
        return "", None

    def likely(self, folder: str, names: Sequence[str]) -> list[str]:
        """The names that are worth a look: those of an engine's files, and of our settings."""
        settings = self.settings(folder)
        return [
            name
            for name in names
            if self._candidates(name, named=False)
            or name in (CONFIG_NAME, BASELINE_NAME)
            or _may_be_unused_image(name, settings)
            or (settings.formats and settings.forced_format(os.path.join(folder, name)))
            or (settings.declarations and settings.declaration_for(os.path.join(folder, name)))
        ]

    def _candidates(self, name: str, named: bool) -> Sequence[tuple[str, Format]]:
        key = name[name.rfind(".") :] if "." in name else "", named
        candidates = self._by_extension.get(key)
        if candidates is None:
            candidates = [(row.id, row.load()) for row in formats.rows_for(name, named=named)]
            if formats.extension_decides(key[0].lower()):
                self._by_extension[key] = candidates
        return candidates

    @cached_property
    def _declared(self) -> "Declared":
        from matls.formats.declared import FORMAT

        return FORMAT

    def _claim(self, file: File, listed_by: Declaration | None) -> Recognition | None:
        """What the declared formats make of a file. They come before every engine."""
        if not (listed_by or ((file.named or file.needed) and file.settings.declarations_in_reach)):
            return None
        try:
            claim = self._declared.claim(file, listed_by)
        except Exception as error:
            claim = formats.DECLARED, _Failed(error)
        return claim and Recognition(file, *claim)

    def _configured(
        self, file: File, named: bool, listed_by: Declaration | None
    ) -> Recognition | None:
        file.named = named
        settings = file.settings
        claim = self._claim(file, listed_by)
        if claim and file.needed:
            return claim  # Its fault is told nowhere else.
        candidates = () if claim else self._candidates(file.name, named)
        forced = settings.forced_format(file.path) if settings.formats else None
        if forced and forced != "none" and not claim:
            file.forced = True
            candidates = [(forced, formats.ROWS[forced].load())]
        if (claim or candidates) and (
            forced == "none" or (settings.excludes and settings.is_excluded(file.path))
        ):
            return Recognition(file, "", _DISOWNED if forced == "none" else _EXCLUDED)
        if (claim or candidates) and file.name[0] == ".":
            candidates = [each for each in candidates if each[1].loads_hidden(file)]
            if not candidates:
                return Recognition(file, "", _HIDDEN)
        return claim or self._ask(file, candidates)

    @staticmethod
    def _ask(file: File, candidates: Sequence[tuple[str, Format]]) -> Recognition | None:
        recognised: Recognition | None = None
        for id, format in candidates:
            try:
                answer = format.recognise(file)
            except Exception as error:
                answer = _Failed(error)
            if answer is not None:
                if type(answer) is not Lookalike:
                    return Recognition(file, id, answer)
                recognised = recognised or Recognition(file, id, answer)
        return recognised

    def recognise_even_excluded(self, path: str) -> Recognition | None:
        """What a file is, even if the settings exclude it from checks."""
        recognised = self.recognise(path, named=True)
        if recognised and recognised.kind is _EXCLUDED:
            file = recognised.file
            claim = self._claim(file, file.settings.declaration_for(path))
            return claim or self._ask(file, self._candidates(file.name, named=True))
        return recognised

    def open(self, path: str, *, even_excluded: bool = False) -> tuple[File, Kind] | None:
        """A text file of ours, read, for the editor's features."""
        self.workspace.checkpoint()
        recognised = (
            self.recognise_even_excluded(path)
            if even_excluded
            else self.recognise(path, named=True)
        )
        if recognised is None or isinstance(kind := recognised.kind, Lookalike) or kind.is_binary:
            return None
        try:
            recognised.file.read()
        except Unreadable:
            return None
        return recognised.file, kind

    def formats_near(self, path: str) -> Iterator[Format]:
        """The engines that may have something to do with a file or a folder."""
        folder, name = os.path.split(path)
        by_name = formats.rows_for(name, named=True)
        start = path if self.workspace.is_folder(path) else folder
        if self.settings(folder).declarations_in_reach:
            yield self._declared
        yield from (
            row.load() for row in formats.TABLE if row in by_name or self.is_within(row, start)
        )

    def names_of(self, path: str) -> Iterator[tuple[File, Namespace, str]]:
        """The names by which other files refer to this one, whether or not it exists."""
        for format in self.formats_near(path):
            file = self.file(path)
            yield from ((file, namespace, name) for namespace, name in format.names_of(file))

    def is_within(self, row: Row, folder: str) -> bool:
        return bool(row.marker and self.workspace.folder_above(folder, row.marker))


def _may_be_unused_image(name: str, settings: Settings) -> bool:
    return name.lower().endswith(IMAGE_ENDINGS) and name[0] != "." and settings.wants(UNUSED_IMAGE)


class _Failed(Kind):
    """A file that could not even be recognised. Its check fails in the same way."""

    title = "unknown"

    def __init__(self, error: Exception) -> None:
        self._error = error

    def check(self, file: File) -> Sequence[Finding]:
        raise self._error
