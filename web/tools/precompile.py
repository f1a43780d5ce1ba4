"""Puts bytecode into a wheel or the standard library's zip, so that the browser compiles nothing at start-up."""

import hashlib
import importlib.util
import io
import marshal
import zipfile
from pathlib import Path

CACHE = Path(".build/bytecode")
UNCHECKED_HASH = (1).to_bytes(4, "little")  # PEP 552: use this bytecode without looking at its source.


def precompile(archive: str) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            for new_name, content in _members(name, old.read(name), wheel=archive.endswith(".whl")).items():
                # A bare ZipInfo has a fixed date, so the same sources give the same bytes.
                new.writestr(zipfile.ZipInfo(new_name), content, zipfile.ZIP_DEFLATED)
    Path(archive).write_bytes(packed.getvalue())


def _members(name: str, content: bytes, *, wheel: bool) -> dict[str, bytes]:
    if not name.endswith(".py"):
        return {name: content}
    if wheel:
        return {name: content, importlib.util.cache_from_source(name): _bytecode(name, content, optimize=0)}
    # Pyodide builds its own classes from its docstrings.
    return {f"{name}c": _bytecode(name, content, optimize=0 if "pyodide" in name else 2)}


def _bytecode(name: str, source: bytes, *, optimize: int) -> bytes:
    header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source)
    cached = CACHE / hashlib.sha256(f"{name} {optimize}".encode() + header).hexdigest()
    if not cached.exists():
        cached.write_bytes(header + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=optimize)))
    return cached.read_bytes()
