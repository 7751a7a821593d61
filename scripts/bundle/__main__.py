from __future__ import annotations

import argparse
import shutil
import tempfile
from pathlib import Path

from matls import __version__
from scripts.bundle import runtime
from scripts.bundle.extension import package_extension
from scripts.bundle.launchers import write_launchers
from scripts.bundle.notices import notices
from scripts.bundle.targets import CHECKOUT, TARGETS, Target, this_machine

_LARGEST_EXTENSION = 80_000_000


def build(target: Target, out: Path, *, with_extension: bool) -> list[Path]:
    stem = out / f"matls-{__version__}-{target.name}"
    with tempfile.TemporaryDirectory() as scratch:
        bundle = Path(scratch, "matls")
        packages = runtime.assemble(target, bundle / "runtime")
        write_launchers(target, bundle)
        site = bundle / "runtime" / target.library / "site-packages"
        text = notices(packages, site, with_launcher=target.is_windows)
        (bundle / "THIRD-PARTY-NOTICES.txt").write_text(text, "utf-8")
        shutil.copy(CHECKOUT / "LICENSE", bundle)
        form = "zip" if target.is_windows else "gztar"
        made = [Path(shutil.make_archive(str(stem), form, scratch, bundle.name))]
        if with_extension:
            made.append(Path(f"{stem}.vsix"))
            package_extension(target, bundle, made[-1])
            if made[-1].stat().st_size > _LARGEST_EXTENSION:
                raise SystemExit(f"{made[-1].name} is over {_LARGEST_EXTENSION:,} bytes")
    return made


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m scripts.bundle",
        description="Build a standalone archive and a VS Code extension that need no Python.",
    )
    parser.add_argument("--out", required=True, type=Path, metavar="DIR")
    parser.add_argument(
        "--target", action="append", choices=[*TARGETS, "all"], help="(default: this machine)"
    )
    parser.add_argument("--no-extension", action="store_true", help="build only the archive")
    arguments = parser.parse_args()
    if not shutil.which("micromamba"):
        parser.error("micromamba is needed, to fetch each system's Python")
    names = arguments.target or [this_machine().name]
    arguments.out.mkdir(parents=True, exist_ok=True)
    for name in TARGETS if "all" in names else names:
        out = arguments.out.resolve()
        for path in build(TARGETS[name], out, with_extension=not arguments.no_extension):
            print(f"{path} ({path.stat().st_size / 1e6:.1f} MB)")


main()
