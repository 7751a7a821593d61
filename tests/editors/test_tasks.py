"""The jobs of `tasks.py` in both editors. With `pytest -s`, each prints the keys that it took."""

import json
from zipfile import ZipFile

from tests.editors import tasks
from tests.editors.tasks import Choose, Cure, Key, Language


def _take(neovim, step):
    """Returns the number of keys pressed."""
    match step:
        case Key(keys):
            neovim.press(keys.replace(" ", ""))
            return len(keys.split())
        case Choose(label, None):
            return neovim.choose(label)
        case Choose(label, typed):
            neovim.press(typed + "<C-x><C-o>")
            return len(typed) + 2 + neovim.choose(label)
        case Cure(title):
            return neovim.cure(title)
        case Language(filetype):
            neovim.until(f"vim.b.matls_owner == 'matls' and vim.bo.filetype == '{filetype}'")
            return 0
    neovim.type(step, pause=0.03)
    return len(step)


def test_in_neovim(project, neovim):
    tasks.set_up(project)
    neovim.enable_completion(autotrigger=False)
    keys = {}
    for name, task in tasks.TASKS.items():
        neovim.open(task.file, owner=None)
        neovim.press("i<Cmd>call cursor({}, {})<CR>".format(*task.at))
        keys[name] = sum(_take(neovim, step) for step in task.steps)
        # A cure saves the files that it alone has edited.
        if not isinstance(task.steps[0], Cure):
            neovim.save()
    tasks.assert_done(project)
    assert neovim.lua("vim.v.errmsg") == ""
    print(keys)


def test_in_vscode(project, play, tmp_path):
    """One start also serves what only VS Code has: its JSON service, links and extensions."""
    blend = {"properties": {"blend": {"enum": ["add", "multiply", "over"]}}}
    tasks.set_up(project).write(
        {
            "ludus/comma.luscene.json": '{"format": "ludus.scene", "version": 1\n"name": "A"}\n',
            "own/matlint.toml": '[schemas.look]\nfiles = ["*.look.json"]\nschema = "look.json"\n',
            "own/look.json": json.dumps({"properties": {"layers": {"items": blend}}}),
            "own/a.look.json": '{"layers": [{"blend": "add"},\n{"blend": ""}]}',
        }
    )
    extension = {"name": "wgsl", "publisher": "a", "version": "1.0.0", "engines": {"vscode": "*"}}
    language = {"id": "wgsl", "aliases": ["Their WGSL"], "extensions": [".wgsl"]}
    with ZipFile(other := tmp_path / "wgsl.vsix", "w") as package:
        extension["contributes"] = {"languages": [language]}
        package.writestr("extension/package.json", json.dumps(extension))
    cases = {
        name: task._asdict()
        | {"steps": [each if isinstance(each, str) else each._asdict() for each in task.steps]}
        for name, task in tasks.TASKS.items()
    }
    keys = play(script="tasks", CASES=json.dumps(cases), WGSL_EXTENSION=str(other))
    tasks.assert_done(project)
    print(keys)
