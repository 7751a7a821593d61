"""Builds the parsers: with the system's compiler on Linux if there is one, and else with zig."""

import os
import platform
import runpy
import shutil
import sys
import sysconfig
import tomllib
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ZIG = runpy.run_path("grammars/zig.py")
COMPILER = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc"
# On macOS and Windows, a compiler that seems to be there is often only an offer to install one.
HAS_COMPILER = sys.platform == "linux" and shutil.which(COMPILER.split()[0])
TRIPLE = None if HAS_COMPILER else ZIG["TRIPLES"].get((sys.platform, platform.machine()))
NEEDS = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["dependency-groups"]["runtime"]
# The shader compiler has no build for musl, and no marker tells that from glibc.
IS_MUSL = "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or "")


class BuildWithZig(build_ext):
    def run(self):
        output = Path(self.get_ext_fullpath("matls._grammars"))
        triple = TRIPLE.replace("gnu.2.28", "musl") if IS_MUSL else TRIPLE
        ZIG["compile_parsers"](triple, Path(sys.base_prefix), output)


setup(
    ext_modules=[
        Extension(
            "matls._grammars", list(map(os.path.relpath, ZIG["SOURCES"])), py_limited_api=True
        )
    ],
    install_requires=[each for each in NEEDS if not (IS_MUSL and each.startswith("wgpudawn"))],
    setup_requires=["ziglang>=0.15,<0.18"] if TRIPLE else [],
    cmdclass={"build_ext": BuildWithZig} if TRIPLE else {},
)
