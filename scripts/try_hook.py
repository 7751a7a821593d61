"""Runs the real pre-commit hook on real commits: `python -m scripts.try_hook`."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.timing import program
from matls.images import png

CHECKOUT = Path(__file__).resolve().parent.parent
FOREIGN_SHADER = "@fragment fn main() -> @location(0) vec4f { return vec4f(1); }\n"


def _git(game: Path, *arguments: str) -> None:
    author = ["-c", "user.name=matls", "-c", "user.email=matls@example.invalid"]
    subprocess.run(["git", *author, *arguments], cwd=game, check=True, capture_output=True)


def _expect(game: Path, change: Callable[[], object], code: str | None) -> None:
    """With `change` staged, the hook fails with `code`, or passes if there is none."""
    change()
    _git(game, "add", "--all")
    command = [program("pre-commit"), "try-repo", str(CHECKOUT), "matlint"]
    done = subprocess.run(command, cwd=game, capture_output=True, text=True, check=False)
    assert done.returncode == bool(code), done.stdout + done.stderr
    assert (f"[{code}]" if code else "Passed") in done.stdout, done.stdout
    print(f"the hook {f'fails with {code}' if code else 'passes'}, as it should")
    _git(game, "reset", "--hard")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PRE_COMMIT_HOME"] = os.environ["MATLINT_CACHE_DIR"] = scratch
        game = Path(shutil.copytree(CHECKOUT / "examples/dyingstar", Path(scratch, "game")))
        # A fault that was committed earlier must not hold up unrelated work.
        (game / "old.vmat").write_text("{}")
        _git(game, "init")
        _git(game, "add", "--all")
        _git(game, "commit", "-m", "Start")
        image = min(game.rglob("tex_*.png"))
        _expect(game, lambda: (game / "new.vmat").write_text("{}"), "bad-header")
        _expect(game, lambda: image.write_bytes(png.sample(6)), "size-mismatch")
        _expect(game, image.unlink, "map-missing")
        _expect(game, lambda: (game / "sky.wgsl").write_text(FOREIGN_SHADER), None)


if __name__ == "__main__":
    main()
