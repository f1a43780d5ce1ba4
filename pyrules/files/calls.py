"""The bridge's "files" calls: what comes from storage or from a user's file, and what goes to one."""

from typing import Any

from pyrules.files import versions
from pyrules.table import calls
from pyrules.table.session import AnyRecord, Session


def version(session: Session) -> int:
    return versions.current()


def open(session: Session, version: int, records: list[Any]) -> calls.Opened:
    """Open stored records, or say which of them is damaged."""
    return calls.open(session, versions.read_records(version, records))


def upgrade(session: Session, version: int, records: list[Any]) -> list[AnyRecord]:
    return versions.read_records(version, records)


CALLS = (version, open, upgrade)
