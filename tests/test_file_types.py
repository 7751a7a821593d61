"""What is not generated from the table of engines must agree with it."""

import json
import re
import tomllib

import pytest

from matls import formats
from scripts.editor_files import lists
from tests.support import REPOSITORY

LANGUAGES = set(lists()["languages"])


def test_vs_code_declares_and_colours_each_language():
    package = json.loads((REPOSITORY / "editors/vscode/package.json").read_text("utf-8"))
    parts = package["contributes"]
    declared = {each["id"] for each in parts["languages"]}
    assert declared == LANGUAGES | {"matwgsl"}
    assert {each["language"] for each in parts["grammars"] if "language" in each} == declared
    assert set(re.findall(r"\w+", next(iter(parts["configurationDefaults"])))) == LANGUAGES


def test_neovim_colours_each_language():
    assert {each.stem for each in (REPOSITORY / "editors/nvim/syntax").iterdir()} >= LANGUAGES


def test_the_helix_settings_name_each_file_that_has_a_language_of_ours():
    page = (REPOSITORY / "docs/editors.md").read_text("utf-8")
    settings = tomllib.loads(re.search(r"```toml\n(.*?)```", page, re.S)[1])
    named = {
        f".{end}"
        for each in settings["language"]
        for end in each.get("file-types", ())
        if isinstance(end, str)
    }
    assert named == {each.ending for each in formats.FILE_TYPES if each.language and each.ending}


@pytest.mark.parametrize(
    ("language", "ending"),
    [
        ("vtex", ".vtex"),
        ("wgsl", ".wgsl"),
        ("shadergraph", ".shader"),
        ("tml", ".material"),
        ("json", ""),
    ],
)
def test_unsaved_text_is_named_after_its_language(language, ending):
    assert formats.ending_for(language) == ending
