"""Writing dist/."""

from tools import runtime, wire
from tools.steps import DIST, ROOT, WEB, run, step

VITE = WEB / "node_modules" / "vite" / "bin" / "vite.js"
SOURCES = [
    *(WEB / name for name in ("src", "tools", "generated", "index.html", "vite.config.ts", "package-lock.json")),
    ROOT / "static",
]


def build(*, single_file: bool = True) -> None:
    runtime.build()
    wire.build()
    step("Bundling the site", lambda: run("node", VITE, "build", cwd=WEB), reads=SOURCES, writes=[DIST / "index.html"])
