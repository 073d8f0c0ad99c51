"""Has the Makefile build the harness for the interpreter that pip runs on."""

import os
import re
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup  # type: ignore
from setuptools.command.build_ext import build_ext  # type: ignore


class Make(build_ext):  # type: ignore  # Debian has no stubs for setuptools
    def run(self) -> None:
        package = os.path.abspath(os.path.join(self.build_lib, "listfuzz"))
        command = ["make", f"-j{os.cpu_count()}", "python-package", f"PYTHON={sys.executable}"]
        for subject in "cpython", "bytearray", "array", "deque":
            subprocess.run([*command, f"SUBJECT={subject}", f"DESTDIR={package}"], check=True)


setup(
    version=re.findall(r"VERSION := (.*)", Path("ci/install.mk").read_text())[0],
    packages=[],
    scripts=["ci/listfuzz-ci"],
    ext_modules=[Extension("listfuzz.harness", [])],  # so that the wheel is for one interpreter
    cmdclass={"build_ext": Make},
)
