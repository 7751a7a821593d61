"""Runs the Windows bundle under Wine, on Debian: `python -m scripts.wine ARCHIVE [PYTEST ARGS]`.

It tries the bundle's two commands, and then runs tests with the bundle's Python. Wine is not
Windows: it has no links, and cannot rename a file to another letter case.
"""

from __future__ import annotations

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.bundle.registries import DOWNLOADS, from_conda_forge, from_debian, from_pypi
from scripts.bundle.targets import CHECKOUT, PYTHON, TARGETS

_WINDOWS = TARGETS["win32-x64"]
_ROOT = DOWNLOADS / "wine"
_PROGRAMS = _ROOT / "usr/lib/wine"
_WINE = [str(_PROGRAMS / each) for each in ("wine64-preloader", "wine64")]
_PREFIX = DOWNLOADS / "wine-prefix"
_DRIVE = _PREFIX / "drive_c"
_FOLDER = "Mes outils é"
# These point at Linux programs and files.
_LINUX_ONLY = ("MATLS_REQUIRE_EDITORS", "SARIF_SCHEMA", "CODE_SERVER", "BUNDLED_VSIX")
_ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in _LINUX_ONLY} | {
    "WINEPREFIX": str(_PREFIX),
    "WINEDEBUG": "-all",
    "LANG": "C.UTF-8",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
}
_TEST_TOOLS = ("pytest", "pytest-asyncio", "pytest-lsp", "hypothesis", "syrupy", "jsonschema")
# Rust's libraries get their random numbers from a function that Wine 8 lacks.
_RANDOM_NUMBERS = """
int SystemFunction036(void *buffer, unsigned long size);
__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long size) {
  return SystemFunction036(buffer, size) & 1;
}
"""
_STARTER = """
import _winapi, runpy, sys
del _winapi.CopyFile2  # Wine 8 lacks this, and hangs in the next.
sys.modules["_wmi"] = None
sys.path += [r"C:\\checkout", r"C:\\tools"]
del sys.argv[0]
runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
"""


def _wine(*command: str, folder: Path = _DRIVE) -> int:
    """Python under Wine needs pipes for its standard streams."""
    full = [*_WINE, *command]
    with subprocess.Popen(
        full,
        cwd=folder,
        env=_ENVIRONMENT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdin
        assert process.stdout
        process.stdin.close()
        for line in process.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    return process.returncode


def _server(option: str) -> None:
    nothing = subprocess.DEVNULL
    command = [str(_PROGRAMS / "wineserver"), option]
    subprocess.run(command, env=_ENVIRONMENT, stdout=nothing, stderr=nothing, check=False)


def _install_wine() -> None:
    from_debian("amd64", "wine64", _ROOT, with_dependencies=True)
    libraries = _ROOT / "usr/lib/x86_64-linux-gnu"
    loader = _ROOT / "lib64/ld-linux-x86-64.so.2"
    loader.unlink(missing_ok=True)
    loader.symlink_to("../lib/x86_64-linux-gnu/ld-linux-x86-64.so.2")
    # Debian's install script marks this library as one of Wine's own.
    zlib = bytearray((_ROOT / "usr/x86_64-w64-mingw32/lib/zlib1.dll").read_bytes())
    zlib[64:96] = b"Wine builtin DLL".ljust(32, b"\0")
    (libraries / "wine/x86_64-windows/zlib1.dll").write_bytes(zlib)
    # The emulator also points the programs at their own libraries, so it is used on x86-64 too.
    start = f"#!/bin/sh\nexec qemu-x86_64-static -cpu max -L '{_ROOT}'"
    for name, program in (("wine64-preloader", ""), ("wineserver", _PROGRAMS / "wineserver64")):
        (_PROGRAMS / name).write_text(f'{start} {program} "$@"\n')
        (_PROGRAMS / name).chmod(0o755)


def _make_prefix() -> None:
    _PREFIX.mkdir(exist_ok=True)
    _server("-p")
    boot = [*_WINE, "wineboot", "-i"]
    nothing = subprocess.DEVNULL
    subprocess.run(boot, env=_ENVIRONMENT, stdout=nothing, stderr=nothing, check=True)


def _add_what_windows_has() -> None:
    """To the system's folder, so that the bundle is run exactly as it was built."""
    system = _DRIVE / "windows/system32"
    _wine("reg", "add", r"HKCU\Software\Wine", "/v", "Version", "/d", "win10", "/f")
    (ucrt,) = [each for each in from_conda_forge(_WINDOWS, "ucrt") if each.name == "ucrt"]
    shutil.copy(ucrt.folder / "ucrtbase.dll", system)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "random.c").write_text(_RANDOM_NUMBERS)
        zig = [sys.executable, "-m", "ziglang", "cc", "-target", "x86_64-windows-gnu", "-shared"]
        name = "bcryptprimitives.dll"
        subprocess.run([*zig, "-O2", "random.c", "-ladvapi32", "-o", name], cwd=scratch, check=True)
        shutil.copy(Path(scratch, name), system)


def _lay_out(archive: str) -> None:
    for name in (_FOLDER, "checkout"):
        shutil.rmtree(_DRIVE / name, ignore_errors=True)
    shutil.unpack_archive(archive, _DRIVE / _FOLDER)
    left_out = shutil.ignore_patterns(".*", "__pycache__", "node_modules", "*.vsix", "*.egg-info")
    shutil.copytree(CHECKOUT, _DRIVE / "checkout", ignore=left_out)
    # The tests are to import the bundle's.
    shutil.rmtree(_DRIVE / "checkout/matls")
    if not (_DRIVE / "tools").exists():
        from_pypi(_WINDOWS, _TEST_TOOLS, _DRIVE / "tools")
    (_DRIVE / "start.py").write_text(_STARTER)


def main() -> int:
    archive, *tests = sys.argv[1:]
    if not (_DRIVE / "windows/system32/bcryptprimitives.dll").exists():
        _install_wine()
        _make_prefix()
        _add_what_windows_has()
    _lay_out(archive)
    bundle = rf"C:\{_FOLDER}\matls"
    python = [rf"{bundle}\runtime\python.exe", r"C:\start.py"]
    print(f"Python {PYTHON} for Windows, under Wine on {platform.machine()}", flush=True)
    _server("-p")
    try:
        # Wine's own programs start with the first command, and would hold its output open.
        _make_prefix()
        checkout = _DRIVE / "checkout"
        status = _wine(*python, "scripts.smoke", bundle, folder=checkout)
        return status or (_wine(*python, "pytest", *tests, folder=checkout) if tests else 0)
    finally:
        _server("-k")


if __name__ == "__main__":
    sys.exit(main())
