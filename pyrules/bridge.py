"""JSON in, JSON out: the only module that the worker calls."""

import sys
from typing import Any

import msgspec


def call(name: str, ask: str) -> str:
    """Answer one call as `{"answer": ...}` or `{"refusal": "why"}`."""
    if name != "hello":
        return msgspec.json.encode({"refusal": f"There is no call named {name!r}."}).decode()
    return msgspec.json.encode({"answer": sys.version}).decode()


def schema() -> dict[str, Any]:
    """The JSON Schema of every call, from which the page's types are generated."""
    hello = msgspec.defstruct("HelloCall", [("ask", None), ("answer", str)])
    return msgspec.json.schema(msgspec.defstruct("Calls", [("hello", hello)]))
