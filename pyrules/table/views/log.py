"""The log as a viewer may read it, with a name for each character that it mentions."""

import time
from collections.abc import Iterable, Mapping
from itertools import islice

from msgspec import Struct

from pyrules.kit.names import SOMEONE, worded
from pyrules.kit.story import Dice, Line, Tone
from pyrules.table.knowledge import Knowledge
from pyrules.table.log import evening_of, players_lines, players_number
from pyrules.table.memo import Memo, MemoEach
from pyrules.table.records import Entry, entry_id
from pyrules.table.viewer import Audience

_RECENT_ENTRIES = 60


class PartView(Struct, frozen=True):
    text: str
    dice: Dice | None


class LineView(Struct, frozen=True):
    text: str
    about: tuple[str, ...]
    parts: tuple[PartView, ...]
    tone: Tone
    minor: bool


class EntryView(Struct, frozen=True):
    id: str
    """For players it counts only the entries that they are told, so that no gap gives a secret one away."""
    lines: tuple[LineView, ...]
    time: int
    secret: bool
    revertible: bool
    reverted: bool
    replayed: bool
    """It takes the place of an entry that a correction made untrue."""
    can_roll_again: bool = False
    evening: int | None = None
    """For the GM, when its evening of play began."""


def entry_view(knowledge: Knowledge, entry: Entry) -> EntryView | None:
    view = _view(*_arguments(knowledge, [entry])[entry.id])
    return view if view.lines else None


def recent_log(knowledge: Knowledge) -> dict[str, EntryView]:
    audience = knowledge.context.viewer.audience
    entries = _recent(knowledge.context.campaign.snapshot(Entry), audience)
    return {view.id: view for view in _each_view.each(_arguments(knowledge, entries), audience).values()}


def as_text(entries: Iterable[EntryView], minutes_east: int) -> str:
    """The log for reading or printing, with times in a zone that many minutes east of UTC."""
    rows = []
    for entry in entries:
        marks = " (secret)" * entry.secret + " (reverted)" * entry.reverted + " (played again)" * entry.replayed
        rows.append(time.strftime("[%Y-%m-%d %H:%M]", time.gmtime(max(0, entry.time + 60 * minutes_east))) + marks)
        for line in entry.lines:
            rows.append(line.text)
            pieces = (f"{list(p.dice.faces)} {p.text}" if p.dice and p.dice.faces else p.text for p in line.parts)
            if arithmetic := " ".join(pieces).strip():
                rows.append(f"    {arithmetic}")
        rows.append("")
    return "\n".join(rows)


@Memo
def _recent(entries: Mapping[str, Entry], audience: Audience) -> list[Entry]:
    newest = (entries[id] for id in sorted(entries, reverse=True))
    return list(islice(newest if audience == "gm" else filter(players_lines, newest), _RECENT_ENTRIES))[::-1]


def known_names(knowledge: Knowledge, entry: Entry) -> dict[str, str]:
    return _names(entry, knowledge.context.viewer.audience, [knowledge.name(id, otherwise="") for id in entry.names])


def _names(entry: Entry, audience: Audience, today: list[str]) -> dict[str, str]:
    """`today` has a name for each of the entry's whom the viewer now sees. Others keep the one they had at the time."""
    unseen, aliases = ((), {}) if audience == "gm" else (entry.unseen, entry.aliases)
    return {
        id.lower(): SOMEONE if id in unseen else now or aliases.get(id, then)
        for (id, then), now in zip(entry.names.items(), today, strict=True)
    }


def _arguments(knowledge: Knowledge, entries: list[Entry]) -> dict[str, tuple[Entry, Audience, list[str], bool]]:
    """Those of `_view`, for each entry. Every command comes here, so each name is looked up once."""
    audience, trails = knowledge.context.viewer.audience, knowledge.context.campaign.records if knowledge.is_gm else ()
    today = {id: knowledge.name(id, otherwise="") for id in {id for entry in entries for id in entry.names}}
    return {one.id: (one, audience, list(map(today.__getitem__, one.names)), one.trail in trails) for one in entries}


def _view(entry: Entry, audience: Audience, today: list[str], in_trail: bool) -> EntryView:
    names, closed = _names(entry, audience, today), set(() if audience == "gm" else entry.secret_numbers)

    def line_view(line: Line) -> LineView:
        parts = tuple(PartView(worded(p.text, names), p.dice) for p in line.parts if closed.isdisjoint(p.of))
        return LineView(worded(line.text, names), line.about, parts, line.tone, line.minor)

    if audience == "gm":
        revertible = bool(in_trail or entry.effects or entry.given_up or entry.transfers) and not entry.reverted
        lines, again = tuple(map(line_view, entry.lines)), in_trail and entry.rolled
        return EntryView(
            entry.id,
            lines,
            entry.time,
            entry.secret,
            revertible,
            entry.reverted,
            entry.replayed,
            again,
            evening_of(entry),
        )
    lines = tuple(map(line_view, players_lines(entry)))
    return EntryView(entry_id(players_number(entry)), lines, entry.time, False, False, entry.reverted, entry.replayed)


_each_view = MemoEach(_view)
