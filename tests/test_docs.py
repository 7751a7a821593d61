import re
import shlex

import pytest

from scripts.generate_docs import generated
from tests.support import REPOSITORY

MANUAL = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]
SHOWN_RUNS = [
    pytest.param(command, shown, id=command)
    for page in MANUAL
    for command, shown in re.findall(r"```console\n\$ (.*)\n((?s:.*?))```", page.read_text("utf-8"))
]


def test_the_generated_files_are_current():
    stale = [
        path.name
        for path, text in generated().items()
        if not path.exists() or path.read_text("utf-8") != text
    ]
    assert stale == [], "run `python -m scripts.generate_docs`"


@pytest.mark.parametrize(("command", "shown"), SHOWN_RUNS)
def test_the_manual_shows_what_a_run_prints(project, monkeypatch, command, shown):
    monkeypatch.chdir(REPOSITORY)
    _, out, err = project.run(*shlex.split(command.partition("matlint")[2]))
    assert out + err == shown


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!#|https?:)([^)#]+)", page.read_text("utf-8"))
    assert [each for each in targets if not (page.parent / each).exists()] == []


def test_the_examples_are_formatted(project):
    assert project.run("format", "--check", str(REPOSITORY / "examples"))[0] == 0


def test_only_the_faulty_example_has_findings(project, monkeypatch):
    monkeypatch.chdir(REPOSITORY / "examples")
    assert {each["file"].partition("/")[0] for each in project.findings()} == {"faulty"}
