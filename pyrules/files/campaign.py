"""The two texts in a campaign file. The page takes them out of the zip; outside a browser, `archive` does."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from pyrules.files import documents, integrity, versions
from pyrules.kit.refusal import Refusal
from pyrules.table.records import Entry
from pyrules.table.session import AnyRecord, Session

CONTENTS = "campaign.json"
LOG = "log.jsonl"


class _Written(Struct, frozen=True, forbid_unknown_fields=True):
    format: str
    version: int
    id: Annotated[str, Meta(min_length=1, max_length=80)]
    records: list[Any]


class Contents(Struct, frozen=True):
    id: str
    """Tells a later save of the same campaign from another campaign."""
    version: int
    """The file's. The records are in today's."""
    records: list[AnyRecord]


def read_contents(session: Session, text: str) -> Contents:
    """Refuses whatever would not open. The session's own campaign is left alone."""
    written = documents.read(text, CONTENTS, documents.CAMPAIGN, _Written)
    records = versions.read_records(written.version, written.records)
    if any(isinstance(record, Entry) for record in records):
        raise Refusal(f"{CONTENTS} holds a log entry. Those belong in {LOG}.")
    integrity.open_checked(Session(session.games), records)
    return Contents(written.id, written.version, records)


def read_log(version: int, lines: list[str], first: int = 1, after: str = "") -> list[Entry]:
    """A long log is read in parts: `first` is the number of this part's first line, `after` the last id before it."""
    entries = []
    for number, line in enumerate(lines, first):
        what = f"Line {number} of {LOG}"
        if not line.strip():
            continue
        values = documents.parse(line, what)
        with integrity.naming(f"{what} is"):
            records = versions.read_records(version, [values])
        for record in records:
            if not isinstance(record, Entry):
                raise Refusal(f"{what} is not a log entry.")
            if record.id <= after:
                raise Refusal(f"{what} is out of order: {record.id} comes after {after}.")
            try:
                integrity.check_dice(record)
            except Refusal as refusal:
                raise Refusal(f"{what} {refusal}") from None
            entries.append(record)
            after = record.id
    return entries
