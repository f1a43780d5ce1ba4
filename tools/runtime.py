"""What the browser's Python loads: the standard library and the wheels, compiled ahead of time."""

import os
import shutil
import sys
from pathlib import Path
from unittest.mock import patch

from tools.steps import ROOT, WEB, WORK, run, step

LOCK = ROOT / "requirements" / "browser.txt"
PRECOMPILER = [WEB / "tools" / "precompile.mjs", WEB / "tools" / "precompile.py"]
GENERATED = WEB / "generated"
STDLIB = GENERATED / "python_stdlib.zip"
LIBRARIES = GENERATED / "libraries"
RULES = GENERATED / "rules"
# The Python and the binary interface of the Pyodide in web/package.json.
TARGET = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]


def build() -> None:
    pyodide = WEB / "node_modules" / "pyodide" / "package.json"
    step("Compiling Python's libraries", _libraries, reads=[LOCK, pyodide, *PRECOMPILER], writes=[STDLIB, LIBRARIES])
    sources = [ROOT / "pyrules", ROOT / "pyproject.toml", pyodide, *PRECOMPILER]
    step("Building the rules wheel", _rules, reads=sources, writes=[RULES])


def _libraries() -> None:
    shutil.rmtree(LIBRARIES, ignore_errors=True)
    only_these = ["--no-deps", "--only-binary=:all:", "--require-hashes", "--requirement", str(LOCK)]
    run(sys.executable, "-m", "pip", "download", *TARGET, *only_these, "--dest", LIBRARIES)
    shutil.copy(WEB / "node_modules" / "pyodide" / STDLIB.name, STDLIB)
    _precompile(STDLIB, *LIBRARIES.iterdir())


def _rules() -> None:
    from hatchling.builders.wheel import WheelBuilder

    shutil.rmtree(RULES, ignore_errors=True)
    with patch.dict(os.environ, HATCH_BUILD_NO_HOOKS="true"):  # The hook would put the site inside the wheel.
        (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(RULES), versions=["standard"])
    _precompile(Path(wheel))


def _precompile(*archives: Path) -> None:
    (WORK / "bytecode").mkdir(exist_ok=True)
    run("node", PRECOMPILER[0], *(archive.relative_to(ROOT).as_posix() for archive in archives))
