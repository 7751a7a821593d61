"""Whatever the compiler's process does, the run goes on."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from matls.check.checker import Checker
from matls.cli import processes
from matls.config import Config
from matls.core.workers import Pool
from matls.syntax.wgsl import compiler
from matls.workspace import PENDING, Workspace
from tests.nacatamalon.samples import NAME, effect, message


@pytest.fixture
def pool(monkeypatch):
    pool = Pool(compiler._pool.script)
    monkeypatch.setattr(compiler, "_pool", pool)
    yield pool
    pool.close()


@pytest.fixture
def stand_in(pool, tmp_path, monkeypatch):
    """Runs a script of the test's own in the worker's place."""

    def install(script):
        (tmp_path / "worker.py").write_text("import sys, time\n" + script)
        monkeypatch.setattr(pool, "script", str(tmp_path / "worker.py"))

    return install


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("sys.exit(1)", "stopped while it was loading"),
        ("print('null', flush=True); input()", "stopped, most likely"),
        ("print('null', flush=True); time.sleep(60)", "took more than 0.2 s"),
    ],
)
def test_a_worker_that_fails_is_reported_and_replaced(
    project, pool, stand_in, monkeypatch, script, reason
):
    real, deadline = pool.script, compiler.DEADLINE
    stand_in(script)
    monkeypatch.setattr(compiler, "DEADLINE", 0.2 if "sleep" in script else deadline)
    assert f"not checked: the shader compiler {reason}" in message(project, effect())
    monkeypatch.setattr(pool, "script", real)
    monkeypatch.setattr(compiler, "DEADLINE", deadline)
    assert project.codes() == []


@pytest.mark.skipif(sys.flags.isolated, reason="a bundle ignores PYTHONPATH")
def test_a_library_that_does_not_load_is_tried_once(project, pool, tmp_path, monkeypatch):
    starts = tmp_path / "starts"
    script = f"open({str(starts)!r}, 'a').write('x')\nraise ImportError('no wheel')"
    (tmp_path / "wgpudawn.py").write_text(script)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert "could not load (ImportError: no wheel)" in message(project, effect())
    assert project.codes() == ["not-checked"]
    assert starts.read_text() == "x"


def test_nothing_is_imported_from_the_users_folder(project, pool, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", ".")
    project.write({"wgpudawn.py": "raise SystemExit", "json.py": "raise SystemExit"})
    assert project.write({NAME: effect()}).codes() == []


def test_a_worker_that_died_while_idle_is_not_blamed_on_the_next_file(pool):
    assert compiler.compile_module(b"") == []
    pool._idle[0].close()
    assert compiler.compile_module(b"") == []


def test_threads_each_get_their_own_verdict(pool):
    with ThreadPoolExecutor(6) as threads:
        answers = threads.map(compiler.compile_module, [b"const a = b%d;" % n for n in range(60)])
    assert [each[0].text for each in answers] == [f"unresolved value 'b{n}'" for n in range(60)]
    assert len(pool._idle) <= 4


def test_forked_processes_do_not_share_a_worker(pool):
    def verdicts(share):
        return {compiler.compile_module(b"const a = b%d;" % share)[0].text for _ in range(200)}

    verdicts(0)
    assert processes.run(verdicts, 2) == [{"unresolved value 'b0'"}, {"unresolved value 'b1'"}]


def test_a_worker_ends_when_its_input_closes():
    script = compiler._pool.script
    run = subprocess.run([sys.executable, "-P", script], input=b"", capture_output=True, timeout=60)
    assert (run.returncode, run.stdout.strip()) == (0, b"null")


def test_our_own_findings_do_not_wait_for_the_compiler(project):
    class Impatient(Workspace):
        def slow(self, work, *args, **options):
            return PENDING

    project.write({NAME: "enable f16;\n" + effect("nope")})
    report = Checker(Impatient(), Config()).check_path(str(project.root / NAME))
    assert [each.code for each in report.diagnostics] == ["dropped-text"]
