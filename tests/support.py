"""Text in, text out: the few helpers that all the tests share."""

import json
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from matls.check.checker import Checker
from matls.check.fixing import Fixer
from matls.cli.main import main
from matls.config import Config
from matls.core import edits
from matls.core.findings import Sample, TextEdit
from matls.features import completion, hover, navigation, rename
from matls.features.colours import colours_in
from matls.features.cures import cure_of
from matls.features.formatting import CannotFormat, format_edits
from matls.features.outline import outline_of
from matls.features.rename_plan import Renaming
from matls.workspace import Workspace

CURSOR = b"$0"
REPOSITORY = Path(__file__).parent.parent
EXAMPLES = REPOSITORY / "examples"
EXTENSION = REPOSITORY / "editors/vscode"


def example_files(*more_endings):
    """The text files of the correct examples."""
    endings = (".vmat", ".vtex", ".vscene", ".json", ".wgsl", ".shader", ".material", ".atlas")
    names = (each.relative_to(EXAMPLES).as_posix() for each in EXAMPLES.rglob("*.*"))
    wanted = (
        each for each in names if each.endswith((*endings, ".scene", ".forge", *more_endings))
    )
    return sorted(each for each in wanted if not each.startswith(("faulty", "forge/tools")))


class Project:
    """A folder of files, which is also the current folder. One file may hold a `$0` cursor."""

    def __init__(self, root, capsys):
        self.root = Path(root)
        self._capsys = capsys
        self.cursor = None
        self._stranded = {}

    def write(self, files):
        """Contents are text, bytes, a Sample, or None for a link to nothing."""
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.symlink_to("nowhere")
                continue
            if isinstance(content, str):
                content = content.encode()
                if CURSOR in content:
                    self.cursor = str(path), content.index(CURSOR)
                    content = content.replace(CURSOR, b"", 1)
            path.write_bytes(content.make() if isinstance(content, Sample) else content)
        return self

    def copy(self, folder):
        ignored = shutil.ignore_patterns("faulty")
        shutil.copytree(folder, self.root, dirs_exist_ok=True, ignore=ignored)
        return self

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def run(self, *arguments):
        """`matlint`, in this process: its status, standard output and standard error."""
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return status, *self._capsys.readouterr()

    def findings(self, *arguments, info=False):
        """The JSON output's findings; advice only if asked for."""
        status, out, err = self.run("--output-format", "json", "--allow-empty", "-v", *arguments)
        assert status != 2, out + err
        return [each for each in json.loads(out)["findings"] if info or each["severity"] != "info"]

    def codes(self, *arguments, info=False):
        return [each["code"] for each in self.findings(*arguments, info=info)]

    def marked(self, *arguments):
        """Each finding's code, and the text that it underlines on its first line."""
        found = []
        for each in self.findings(*arguments):
            text = (self.root / each["file"]).read_bytes().decode("utf-8-sig", "replace")
            line = text.split("\n")[each["line"] - 1]
            end = each["end_column"] - 1 if each["end_line"] == each["line"] else None
            found.append((each["code"], line[each["column"] - 1 : end]))
        return found

    def checker(self):
        return Checker(Workspace(), Config())

    def _opened(self):
        checker = self.checker()
        return checker, *checker.open(self.cursor[0]), self.cursor[1]

    def completions(self):
        return completion.complete(self.checker(), *self.cursor)

    def labels(self):
        found = self.completions()
        return [item.label for item in found.items] if found else []

    def accept(self, label):
        """The cursor's file after that suggestion is taken."""
        found = self.completions()
        (item,) = [item for item in found.items if item.label == label]
        data = Path(self.cursor[0]).read_bytes()
        return edits.apply(
            data, [TextEdit(found.span, item.text), *found.also, *item.also]
        ).decode()

    def hover(self):
        found = hover.hover(*self._opened()[1:])
        return found and found.note.markdown

    def _place(self, path, span):
        """A file, and the line that the span is on, with the span in «»."""
        data = Path(path).read_bytes()
        marks = [
            TextEdit(span._replace(end=span.start), "«"),
            TextEdit(span._replace(start=span.end), "»"),
        ]
        lines = edits.apply(data, marks).decode(errors="replace").split("\n")
        name = Path(path).relative_to(self.root).as_posix()
        return name, next(line.strip() for line in lines if "«" in line) if span.end else ""

    def definition(self):
        checker, *here = self._opened()
        found = navigation.symbol_at(*here)
        return found and self._place(*navigation.locate(checker, found[0].target))

    def references(self):
        found = navigation.references(*self._opened(), with_definition=False)
        return sorted(self._place(*each) for each in found)

    def rename(self, new_name):
        """Rename the name at the cursor, on disk. Returns the caveats; raises `rename.Refused`."""
        return self._carry_out(rename.rename(*self._opened(), new_name))

    def move(self, old, new):
        """Move a file or folder as an editor's explorer does. Returns the caveats."""
        renaming = Renaming()
        renaming.move = str(self.root / old), str(self.root / new)
        rename.follow_move(self.checker(), *renaming.move, renaming, self._stranded)
        renaming.finish(self.checker())
        self._stranded.pop(renaming.move[0], None)
        self._stranded |= renaming.stranded
        return self._carry_out(renaming)

    def _carry_out(self, renaming):
        for path, text_edits in renaming.edits.items():
            Path(path).write_bytes(edits.apply(Path(path).read_bytes(), text_edits))
        if renaming.move:
            os.renames(*renaming.move)
        return getattr(renaming, "caveats", [])

    def cures(self, name):
        """What an editor offers for the file's findings, by title."""
        checker, path = self.checker(), str(self.root / name)
        report = checker.check_config(path) or checker.check_path(path, named=True)
        fixes = [fix for each in (report.diagnostics if report else ()) for fix in each.fixes]
        return {cure.title: cure for fix in fixes if (cure := cure_of(checker, path, fix))}

    def cure(self, name, title):
        """Carry out one quick fix, on disk."""
        cure = self.cures(name)[title]
        self.write({each.path: each.text for each in cure.new_files})._carry_out(cure)
        return self

    def fixed(self, name, *, unsafe=False):
        path = self.root / name
        fixer = Fixer(self.checker(), unsafe=unsafe)
        return fixer.fix(str(path), path.read_bytes()).data.decode()

    def exercise(self, name, data, offsets=None):
        """Run the check and every feature on unsaved text, failing on any fault of ours."""
        path = str(self.root / name)
        workspace = Workspace()
        workspace.buffers[path] = data
        use_every_feature(Checker(workspace, Config()), path, offsets or [len(data)])


def use_every_feature(checker, path, offsets):
    data = checker.workspace.buffers[path]
    report = checker.check_path(path, named=True)
    for diagnostic in report.diagnostics if report else ():
        assert diagnostic.code != "internal-error", (diagnostic.message, data)
        assert 0 <= diagnostic.span.start <= diagnostic.span.end <= len(data), (diagnostic, data)
        for fix in diagnostic.fixes:
            edits.apply(data, edits.text_edits_of(fix))
    for offset in offsets:
        found = completion.complete(checker, path, offset)
        assert found is None or found.span.start <= offset <= found.span.end, (offset, data)
        for item in found.items[:3] if found else ():
            if callable(item.note):
                item.note()
        if checker.open(path):
            hover.hover(*checker.open(path), offset)
            file, kind = checker.open(path)
            kind.signature(file, offset)
            navigation.references(checker, *checker.open(path), offset, with_definition=True)
            with suppress(rename.Refused):
                rename.rename(checker, *checker.open(path), offset, "renamed")
    if checker.open(path):
        with suppress(CannotFormat):
            laid_out = edits.apply(data, format_edits(*checker.open(path), "  "))
            assert b"".join(laid_out.split()) == b"".join(data.split()), data
        for feature in (navigation.links, outline_of, colours_in):
            feature(*checker.open(path))


_SCRAPS = [
    *(bytes([each]) for each in b"{}[]():,;\"'\\/*#@.-_ \n\r\t\x00\xff"),
    *(b"null", b"[]", b"{}", b'""', b"true", b"-1", b"0", b"1e999", b"9" * 400, b"NaN", b"\\ud800"),
    *("é🌿\u2028".encode(), b"\xef\xbb\xbf", b"../", b"\\u0000", b"[[1]]", b'{"a": {}}'),
]
_TOKEN = re.compile(rb'"[^"\n]*"|[-\w.]+|\[[^\[\]]*\]|\{[^{}]*\}')


def damage(rng, data):
    """A few slips: a token swapped for another or for a scrap, bytes dropped, a piece repeated."""
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(data))
        end = min(start + rng.choice((0, 1, 8)), len(data))
        tokens = list(_TOKEN.finditer(data, rng.randint(0, len(data) // 4)))
        if tokens and rng.random() < 0.7:
            start, end = rng.choice(tokens).span()
        other = rng.choice(tokens)[0] if tokens else b""
        data = (
            data[:start]
            + rng.choice([b"", other, other, data[end : end + 40], *rng.sample(_SCRAPS, 4)])
            + data[end:]
        )
    return data
