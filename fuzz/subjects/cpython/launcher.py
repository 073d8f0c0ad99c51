"""Loads the harness into this interpreter, and hands the process over to it."""

from __future__ import annotations

import os
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec

HERE = os.path.dirname(os.path.abspath(__file__))


def launch(subject: str, arguments: list[str]) -> None:
    # Python has put the script's folder first, where the user's own interpreter would not look.
    if os.path.realpath(sys.path[0]) == os.path.dirname(os.path.realpath(sys.argv[0])):
        del sys.path[0]
    if os.environ.get("PYTHONPATH"):
        folders = os.environ["PYTHONPATH"].split(os.pathsep)
        os.environ["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, folders))

    path = os.path.join(HERE, f"listfuzz-{subject}.so")
    loader = ExtensionFileLoader("harness", path)
    flags = sys.getdlopenflags()
    sys.setdlopenflags(flags | os.RTLD_GLOBAL)
    try:
        harness = loader.create_module(ModuleSpec("harness", loader, origin=path))
    except ImportError as error:
        print(f"{arguments[0]}: cannot load the harness: {error}", file=sys.stderr)
        raise SystemExit(2)  # 1 would mean a finding
    sys.setdlopenflags(flags)
    harness.main(os.fsencode(sys.executable), *map(os.fsencode, arguments))


def main() -> None:
    """For the commands that pip installs, each of which is named after its subject."""
    launch(os.path.basename(os.path.realpath(sys.argv[0])).partition("-")[2], sys.argv)


if __name__ == "__main__":
    launch(sys.argv[1], sys.argv[2:])
