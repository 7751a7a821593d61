"""Puts together a Python for the target, with matls and what it needs inside."""

from __future__ import annotations

import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from grammars.zig import TRIPLES, compile_parsers
from scripts.bundle.registries import Package, from_conda_forge, from_debian, from_pypi
from scripts.bundle.targets import CHECKOUT, PYTHON, Target, this_machine

# The rest are for windows, databases and terminals, or come with the system.
_NEEDED = {"python", "bzip2", "libexpat", "libffi", "liblzma", "libmpdec", "libuuid", "libzlib"}
_NEEDED |= {"openssl", "zstd", "vc14_runtime"}
_READS_ITS_SOURCE = "wgpudawn"
_UNUSED_MODULES = (
    *("test", "idlelib", "tkinter", "turtledemo", "ensurepip", "venv", "pydoc_data", "sqlite3"),
    *(
        "curses",
        "config-*",
        "_test*",
        "_ctypes_test*",
        "xx*",
        "_tkinter*",
        "_sqlite3*",
        "_hashlib*",
    ),
    *("_curses*", "readline*", "*.pdb", "__pycache__", "site-packages", "instrumented"),
)


def assemble(target: Target, runtime: Path) -> list[Package]:
    """Returns the packages in it that did not come from PyPI."""
    packages = [
        each for each in from_conda_forge(target, f"python={PYTHON}") if each.name in _NEEDED
    ]
    python = next(each.folder for each in packages if each.name == "python")
    _copy_interpreter(target, python, runtime)
    _drop_debug_tables(target, runtime)
    _copy_libraries(target, [each for each in packages if each.name != "python"], runtime)
    site = runtime / target.library / "site-packages"
    from_pypi(target, ["--group", f"{CHECKOUT / 'pyproject.toml'}:runtime"], site)
    for unused in [site / "bin", *site.glob("*/**/tests"), site / "numpy/_core/include"]:
        shutil.rmtree(unused, ignore_errors=True)
    # Most code is kept as bytecode alone, which halves the number of files.
    _compile_modules(runtime / target.library, "-b", "-x", _READS_ITS_SOURCE)
    for compiled in list((runtime / target.library).rglob("*.pyc")):
        compiled.with_suffix(".py").unlink()
    _compile_modules(site / _READS_ITS_SOURCE)
    built = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
    shutil.copytree(CHECKOUT / "matls", site / "matls", ignore=built)
    _add_parsers(target, python, site / "matls")
    _compile_modules(site / "matls")
    return packages + _add_glsl_compiler(target, runtime)


def _copy_interpreter(target: Target, python: Path, runtime: Path) -> None:
    folders = [target.library, "DLLs"] if target.is_windows else [target.library]
    for folder in folders:
        ignore = shutil.ignore_patterns(*_UNUSED_MODULES)
        shutil.copytree(python / folder, runtime / folder, ignore=ignore)
    program = runtime / target.interpreter
    program.parent.mkdir(exist_ok=True)
    for source in [python / target.interpreter, *python.glob("python3*.dll")]:
        shutil.copy(source, program.parent)
    # With this file beside it, Python ignores every other installation.
    paths = [target.library, f"{target.library}/site-packages"]
    paths = [*paths, "DLLs"] if target.is_windows else [*paths, f"{target.library}/lib-dynload"]
    prefix = "" if target.is_windows else "../"
    program.with_suffix("._pth").write_text("".join(f"{prefix}{each}\n" for each in paths))


def _drop_debug_tables(target: Target, runtime: Path) -> None:
    """They are a quarter of a Linux bundle. LLVM's tool knows every processor."""
    if target.debian and shutil.which("llvm-strip"):
        modules = (runtime / target.library / "lib-dynload").glob("*.so")
        programs = [runtime / target.interpreter, *modules]
        subprocess.run(["llvm-strip", "--strip-debug", *programs], check=True)


def _copy_libraries(target: Target, packages: Sequence[Package], runtime: Path) -> None:
    """Links become copies, since an extension cannot hold links."""
    patterns = (
        ("*.dll", "Library/bin/*.dll") if target.is_windows else ("lib/*.so.*", "lib/*.dylib")
    )
    into = runtime if target.is_windows else runtime / "lib"
    for package in packages:
        for source in (each for pattern in patterns for each in package.folder.glob(pattern)):
            # Programs ask for a library by its major version alone.
            if not re.search(r"\.\d+\.\d+(\.dylib)?$", source.name) or "bz2" in source.name:
                shutil.copy(source, into)


def _add_parsers(target: Target, python: Path, package: Path) -> None:
    name = "_grammars.pyd" if target.is_windows else "_grammars.abi3.so"
    # On Windows the linker leaves more files beside its output.
    with tempfile.TemporaryDirectory() as scratch:
        compile_parsers(TRIPLES[target.system, target.machine], python, Path(scratch, name))
        shutil.copy(Path(scratch, name), package)


def _compile_modules(library: Path, *more: str) -> None:
    """A bundle may be read-only, and archives lose the file times that bytecode is checked by."""
    host = this_machine()
    with tempfile.TemporaryDirectory() as scratch:
        packages = from_conda_forge(host, f"python={PYTHON}")
        _copy_interpreter(
            host, next(p.folder for p in packages if p.name == "python"), Path(scratch)
        )
        _copy_libraries(
            host, [p for p in packages if p.name in _NEEDED - {"python"}], Path(scratch)
        )
        options = ["-q", "-j0", "--invalidation-mode", "unchecked-hash", "-s", str(library)]
        python = Path(scratch, host.interpreter)
        subprocess.run([python, "-m", "compileall", *options, *more, library], check=True)


def _add_glsl_compiler(target: Target, runtime: Path) -> list[Package]:
    """Beside the interpreter. Debian's is one file, where conda-forge's needs several libraries."""
    beside = (runtime / target.interpreter).parent
    if target.debian and shutil.which("apt-get"):
        with tempfile.TemporaryDirectory() as scratch:
            from_debian(target.debian, "glslang-tools", Path(scratch), with_dependencies=False)
            shutil.copy(Path(scratch, "usr/bin/glslangValidator"), beside)
            notice = runtime / "share/glslang/info/licenses/copyright"
            notice.parent.mkdir(parents=True)
            shutil.copy(Path(scratch, "usr/share/doc/glslang-tools/copyright"), notice)
        return [
            Package("glslang", "(Debian's build)", "BSD-3-Clause and others", notice.parents[2])
        ]
    packages = from_conda_forge(target, "glslang")
    packages = [each for each in packages if each.name in ("glslang", "spirv-tools")]
    _copy_libraries(target, packages, runtime)
    for package in packages:
        for program in package.folder.glob("**/bin/glslangValidator*"):
            shutil.copy(program, beside)
    return packages
