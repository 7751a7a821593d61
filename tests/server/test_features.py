from pathlib import Path

import pytest
from lsprotocol import types as lsp
from pygls import uris
from pygls.exceptions import JsonRpcException

from matls.formats.veduta.examples import manifest, source, vmat, vtex
from matls.images import png

CRATE = "assets/materials/crate.vmat"
WOOD = "assets/textures/wood.vtex"
EVERYWHERE = lsp.Range(lsp.Position(0, 0), lsp.Position(99, 0))
in_one_editor = pytest.mark.parametrize("editor", ["visual-studio-code"], indirect=True)
FILES = {
    **manifest(),
    **vmat('"albedo": "#ff000080", "alpha": "blend", "texture": "wood"'),
    **source("map", "assets/maps/farm.vmap", '"terrains": [{"key": "🌿", "texture": "wood"}]'),
    **vtex(layers='{"type": "image", "path": "textures/wood.png"}'),
    "assets/textures/wood.png": png.sample(),
}


async def started(editor, text=None):
    editor.project.write(FILES)
    await editor.start()
    editor.open(CRATE, text)
    return editor.client


async def test_completion_and_hover(editor):
    client = await started(editor, '{"cull": "😀", "texture": "w')
    found = await client.text_document_completion_async(
        lsp.CompletionParams(**editor.after(CRATE, '"w'))
    )
    assert editor.server.completion_provider.resolve_provider
    (item,) = found.items
    editor.type(CRATE, editor.edited(editor.texts[CRATE], [item.text_edit]))
    assert editor.texts[CRATE] == '{"cull": "😀", "texture": "wood"'
    assert "16 x 16 px" in str((await client.completion_item_resolve_async(item)).documentation)
    hover = await client.text_document_hover_async(lsp.HoverParams(**editor.after(CRATE, '"wo')))
    assert editor.text_at(CRATE, hover.range) == '"wood"'
    assert "assets/maps/farm.vmap" in hover.contents.value
    is_markdown = hover.contents.kind == lsp.MarkupKind.Markdown
    assert ("](data:image/png;base64," in hover.contents.value) == is_markdown
    assert ("`" in hover.contents.value) == is_markdown


async def test_our_configuration_is_served(editor):
    client, name = await started(editor), "matlint.toml"
    editor.open(name, '# 😀\n[rules]\nkey-case = "warn"\nkey = "off"', "toml")
    await editor.shows(name, "bad-config", "bad-config")
    hover = await client.text_document_hover_async(lsp.HoverParams(**editor.after(name, "key-")))
    assert editor.text_at(name, hover.range) == "key-case"
    found = await client.text_document_completion_async(
        lsp.CompletionParams(**editor.after(name, '"warn'))
    )
    assert [each.label for each in found.items] == ["off", "info", "warning", "error"]


async def test_navigation(editor):
    client = await started(editor)
    here, document = editor.after(CRATE, '"wo'), editor.document(CRATE)
    assert (
        await client.text_document_definition_async(lsp.DefinitionParams(**here))
    ).uri == editor.uri(WOOD)
    users = await client.text_document_references_async(
        lsp.ReferenceParams(lsp.ReferenceContext(False), **here)
    )
    assert [each.uri for each in users] == [editor.uri(CRATE), editor.uri("assets/maps/farm.vmap")]
    assert editor.text_at("assets/maps/farm.vmap", users[1].range) == "wood"
    (link,) = await client.text_document_document_link_async(lsp.DocumentLinkParams(document))
    assert (editor.text_at(CRATE, link.range), link.target) == ("wood", editor.uri(WOOD))
    outline = await client.text_document_document_symbol_async(lsp.DocumentSymbolParams(document))
    assert [each.name for each in outline] == ["veduta", "albedo", "alpha", "texture"]
    await editor.until(lambda: editor.uri(CRATE) in client.diagnostics)
    (symbol,) = await client.workspace_symbol_async(lsp.WorkspaceSymbolParams("CRA"))
    assert (symbol.name, symbol.container_name) == ("crate", "material")


@in_one_editor
async def test_rename_moves_the_file_and_names_the_scripts(editor):
    editor.project.write(
        {"main.lua": 'hud.image("wood", 0, 0)', "assets/textures/oak.vtex": FILES[WOOD]}
    )
    editor.project.write(vmat('"grid": [4, 2,\n"texture": "wood"', "broken"))
    client = await started(editor)
    await editor.shows("assets/materials/broken.vmat", "invalid-json")
    here = editor.after(CRATE, '"wo')
    assert (
        await client.text_document_prepare_rename_async(lsp.PrepareRenameParams(**here))
    ).placeholder == "wood"
    assert editor.server.rename_provider.prepare_provider
    for name, reason in (("Old Wood", "may only contain"), ("oak", "is taken")):
        with pytest.raises(JsonRpcException, match=reason):
            await client.text_document_rename_async(lsp.RenameParams(new_name=name, **here))
    editor.apply(await client.text_document_rename_async(lsp.RenameParams(new_name="pine", **here)))
    assert '"texture": "pine"' in editor.project.read("assets/maps/farm.vmap")
    assert editor.project.codes() == ["invalid-json"]
    broken, scripts = (each.message for each in client.messages)
    assert ("main.lua" in scripts, "broken.vmat" in broken) == (True, True)
    move = lsp.FileRename(editor.uri("assets/textures/wood.png"), editor.uri("assets/bark.png"))
    client.workspace_did_rename_files(
        lsp.RenameFilesParams(
            [lsp.FileRename(editor.uri(WOOD), editor.uri("assets/textures/pine.vtex"))]
        )
    )
    editor.apply(await client.workspace_will_rename_files_async(lsp.RenameFilesParams([move])))
    assert '"path": "bark.png"' in editor.project.read("assets/textures/pine.vtex")


@in_one_editor
async def test_our_own_move_gets_no_warning_about_the_edits_that_go_with_it(editor):
    client = await started(editor, None)
    await editor.shows(CRATE)
    here = editor.after(CRATE, '"wo')
    await client.text_document_rename_async(lsp.RenameParams(new_name="pine", **here))
    editor.type(CRATE, editor.project.read(CRATE).replace("wood", "pine"))
    move = lsp.FileRename(editor.uri(WOOD), editor.uri("assets/textures/pine.vtex"))
    for warnings in (0, 1):  # The second time, the move is the user's.
        await client.workspace_will_rename_files_async(lsp.RenameFilesParams([move]))
        assert sum("different on disk" in each.message for each in client.messages) == warnings


async def _actions(editor, only=None):
    context = lsp.CodeActionContext([], only)
    params = lsp.CodeActionParams(editor.document(CRATE), EVERYWHERE, context)
    return {
        each.title: each for each in await editor.client.text_document_code_action_async(params)
    }


async def test_fix_all_applies_only_what_is_safe(editor):
    await started(
        editor, '{\n"veduta": "material/1",\n"cull": "é", "albedo": "#fc0",\n"unlit": "true",\n}'
    )
    (action,) = (await _actions(editor, ["source.fixAll"])).values()
    editor.apply(action.edit)
    assert (
        editor.texts[CRATE]
        == '{\n"veduta": "material/1",\n"cull": "é", "albedo": "#ffcc00",\n"unlit": true\n}'
    )


@in_one_editor
async def test_quick_fixes(editor):
    await started(editor, '{"veduta": "material/1", "cutoff": 0.5, "texture": "stone"}')
    found = await editor.shows(CRATE, "cutoff-without-cutout", "missing-texture")
    page = Path(uris.to_fs_path(found[0].code_description.href)).read_text("utf-8")
    assert [line for line in page.split("\n") if line[:1] == "#"] == ["# cutoff-without-cutout"]
    actions = await _actions(editor, ["quickfix"])
    assert list(actions)[:3] == [
        'Set alpha to "cutout"',
        'Remove "cutoff"',
        'Create the texture "stone"',
    ]
    editor.apply(actions['Create the texture "stone"'].edit)
    editor.apply(actions['Set alpha to "cutout"'].edit)
    await editor.shows(CRATE)
    assert editor.project.findings() == []


@in_one_editor
async def test_colours_and_formatting(editor):
    client = await started(editor, '{"veduta":"material/1","albedo"  :"#ff000080","grid":[1,2.0]}')
    document = editor.document(CRATE)
    (swatch,) = await client.text_document_document_color_async(lsp.DocumentColorParams(document))
    assert swatch.color == lsp.Color(1.0, 0.0, 0.0, 128 / 255)
    params = lsp.ColorPresentationParams(document, lsp.Color(0.0, 0.2, 1.0, 1.0), swatch.range)
    (picked,) = await client.text_document_color_presentation_async(params)
    assert picked.text_edit.new_text == '"#0033ff"'
    params = lsp.DocumentFormattingParams(document, lsp.FormattingOptions(2, True))
    assert editor.edited(
        editor.texts[CRATE], await client.text_document_formatting_async(params)
    ) == ('{\n  "veduta": "material/1",\n  "albedo": "#ff000080",\n  "grid": [1, 2.0]\n}\n')
