import shutil
from pathlib import Path

import pytest

from matls.formats.veduta.examples import manifest, vmat, vtex

CRATE = "assets/materials/crate.vmat"
WEARING_WOOD = vmat('"texture": "wood"')
in_one_editor = pytest.mark.parametrize("editor", ["neovim@v0.11.0"], indirect=True)


async def test_unsaved_text_is_checked_in_the_agreed_unit(editor):
    editor.project.write(vmat())
    await editor.start()
    editor.open(CRATE)
    await editor.shows(CRATE)
    editor.type(CRATE, '{"veduta": "material/1",\n "cull": "é😀\u2028", "alpha": "clear"}')
    found = await editor.shows(CRATE, "unknown-value", "unknown-value")
    assert [editor.text_at(CRATE, each.range) for each in found] == ['"é😀\u2028"', '"clear"']
    editor.close(CRATE)
    await editor.shows(CRATE)


async def test_an_unsaved_texture_clears_the_warning_with_no_workspace_folder(editor):
    editor.project.write(WEARING_WOOD | {"assets/textures/notes.txt": ""})
    await editor.start(folder=None)
    editor.open(CRATE)
    await editor.shows(CRATE, "missing-texture")
    editor.open("assets/textures/wood.vtex", "")
    await editor.shows(CRATE)
    editor.close("assets/textures/wood.vtex")
    await editor.shows(CRATE, "missing-texture")


@in_one_editor
async def test_changes_on_disk_are_noticed_with_no_help(editor):
    project = editor.project.write(manifest() | WEARING_WOOD)
    await editor.start()
    await editor.shows(CRATE, "missing-texture")
    project.write(vtex())
    await editor.shows(CRATE)
    Path("assets/textures").rename("assets/attic")
    await editor.shows(CRATE, "missing-texture")
    await editor.shows("assets/attic/wood.vtex", "not-loaded")
    Path("assets/attic").rename("assets/textures")
    await editor.shows("assets/attic/wood.vtex")
    await editor.shows(CRATE)
    Path("assets/textures/wood.vtex").unlink()
    await editor.shows(CRATE, "missing-texture")
    project.write({"matlint.toml": '[rules]\nmissing-texture = "off"'})
    await editor.shows(CRATE)
    project.write({"matlint.toml": '[rules]\nmissing-textur = "off"'})
    await editor.shows("matlint.toml", "bad-config")
    await editor.shows(CRATE, "missing-texture")
    shutil.rmtree("assets")
    await editor.shows(CRATE)
    project.write(vmat('"unlit": 1'))
    await editor.shows(CRATE, "wrong-type")


@in_one_editor
async def test_projects_in_one_folder_keep_their_names_apart(editor):
    for name, files in {"a": vtex(), "b b/é": {}}.items():
        editor.project.write(
            {f"{name}/{path}": text for path, text in (manifest() | WEARING_WOOD | files).items()}
        )
    await editor.start()
    await editor.shows(f"b b/é/{CRATE}", "missing-texture")
    editor.open(f"a/{CRATE}")
    await editor.shows(f"a/{CRATE}")


@in_one_editor
@pytest.mark.parametrize(
    ("encoding", "code"), [("utf-8-sig", "byte-order-mark"), ("utf-16", "wrong-encoding")]
)
async def test_an_encoding_that_the_editor_hides_is_reported(editor, encoding, code):
    text = '{"veduta": "material/1", "unlit": 1}'
    editor.project.write({CRATE: text.encode(encoding)})
    await editor.start(folder=None)
    editor.open(CRATE, text)
    codes = [code, "wrong-type"][:: 1 if encoding == "utf-8-sig" else -1]
    found = await editor.shows(CRATE, *codes)
    assert editor.text_at(CRATE, found[codes.index("wrong-type")].range) == "1"
    editor.project.write({CRATE: text})
    await editor.shows(CRATE, "wrong-type")


@in_one_editor
async def test_odd_addresses_never_replace_the_real_file(editor):
    editor.project.write(vmat('"unlit": 1'))
    await editor.start()
    await editor.shows(CRATE, "wrong-type")
    editor.open(f"git:{editor.project.root / CRATE}?ref", '{"veduta": "material/1"}')
    for address in (
        "untitled:Untitled-1",
        "file:///c%3A/a.vmat",
        "file:///%00/%FF.x/a.vmat",
        "x://[/a.vmat",
    ):
        editor.open(address, "{}")
        await editor.shows(address, "bad-header")
        editor.close(address)
        await editor.shows(address)
    await editor.shows(CRATE, "wrong-type")


@in_one_editor
async def test_links_to_the_project_and_to_its_files_are_followed(editor):
    editor.project.write({f"real/{CRATE}": WEARING_WOOD[CRATE], "store/a.txt": "{}"})
    Path("linked").symlink_to("real")
    Path("real/assets/materials/a.vmat").symlink_to("../../../store/a.txt")
    await editor.start("linked")
    await editor.shows(f"linked/{CRATE}", "missing-texture")
    editor.open(f"real/{CRATE}")
    await editor.shows(f"real/{CRATE}", "missing-texture")
    await editor.shows(f"linked/{CRATE}")
    await editor.shows("linked/assets/materials/a.vmat", "bad-header")
    editor.project.write({f"real/{path}": text for path, text in vtex().items()})
    await editor.shows(f"real/{CRATE}")
    editor.project.write({"store/a.txt": vmat()[CRATE]})
    await editor.shows("linked/assets/materials/a.vmat")
