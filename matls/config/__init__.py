"""Finds the `matlint.toml` for each folder, and lays the command line's choices over it."""

from __future__ import annotations

import os
from collections.abc import Sequence

from matls.core.settings import PathTest, Settings
from matls.workspace import Workspace

CONFIG_NAME = "matlint.toml"


class Config:
    """`file` replaces the search for `matlint.toml`. `exclude` starts at the current folder."""

    def __init__(
        self,
        *,
        with_info: bool = True,
        file: str | None = None,
        select: Sequence[str] = (),
        ignore: Sequence[str] = (),
        exclude: Sequence[str] = (),
        with_baseline: bool = True,
    ) -> None:
        self.with_baseline = with_baseline
        self._with_info = with_info
        self._file = file
        self._select = select
        self._ignore = ignore
        self._excludes: list[PathTest] = []
        if exclude:
            from matls.config.values import path_test

            self._excludes.append(path_test(os.getcwd(), exclude))

    def widened(self) -> Config:
        """With every rule of the project's own settings, and no baseline."""
        return Config(with_info=False, file=self._file, ignore=self._ignore, with_baseline=False)

    def settings_for(self, workspace: Workspace, folder: str) -> Settings:
        """If the file in force is faulty, the defaults, with its `fault`."""
        path = self._file
        if path is None and (home := workspace.folder_above(folder, CONFIG_NAME)):
            path = os.path.join(home, CONFIG_NAME)
        return workspace.memo(self._load, path)

    def _load(self, workspace: Workspace, path: str | None) -> Settings:
        if path is None:
            settings = Settings()
        else:
            from matls.config.reading import read_settings

            settings = read_settings(workspace, path)
            home = os.path.dirname(path)
            if self._file is None and (parent := os.path.dirname(home)) != home:
                outer = self.settings_for(workspace, parent)
                settings.declarations_in_reach += outer.declarations_in_reach
        settings.with_info = self._with_info
        settings.is_narrowed = bool(self._select or self._ignore or self._excludes)
        settings.excludes = [*settings.excludes, *self._excludes]
        levels = dict(settings.levels)
        if self._select:
            # That a file could not be checked is never passed over unasked.
            settings.selected = frozenset(
                [*self._select, "not-checked", "unreadable", "merge-conflict"]
            )
            levels = {
                code: level for code, level in levels.items() if level or code not in self._select
            }
        settings.levels = levels | dict.fromkeys(self._ignore)
        return settings
