"""An open campaign: one way through for every command, with undo and redo."""

from collections import deque
from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from msgspec import Struct

from pyrules.kit.refusal import Refusal
from pyrules.kit.system import System
from pyrules.table import log
from pyrules.table.campaign import Campaign, Change, Record
from pyrules.table.desk import Command, Desk
from pyrules.table.mapping.fog import remember_explored
from pyrules.table.records import Audience
from pyrules.table.running import cancel_if_stale
from pyrules.table.views import Patch, View, patch, view_for

UNDO_STEPS = 200


class Step(Struct, frozen=True):
    label: str
    change: Change


class Update(Struct, frozen=True):
    """What one command did: the records to store, and how each audience's view has changed."""

    put: list[Any]
    drop: list[str]
    gm: Patch
    players: Patch
    notice: str
    created: list[str]


class Table:
    def __init__(self, records: Iterable[Record], system: System[Any, Any], random: Random | None = None) -> None:
        self.campaign = Campaign(records)
        self.desk = Desk(self.campaign, system, random or Random())
        self._done: deque[Step] = deque(maxlen=UNDO_STEPS)
        self._undone: list[Step] = []
        cancel_if_stale(self.desk)
        remember_explored(self.desk)
        self.views = self._views("", "")
        self.opening = self._finish(self.views)
        """What had to change for the campaign to open."""

    def asked_by(self, audience: Audience) -> Desk:
        self.desk.by = audience
        return self.desk

    def do(self, command: Command, by: Audience = "gm") -> Update:
        if by == "players" and not command.for_players:
            raise Refusal("Only the GM can do that.")

        def work() -> tuple[str, str]:
            command.apply(self.asked_by(by))
            remember_explored(self.desk)
            return (command.label, "") if self.campaign.change() else (_label(self._done), _label(self._undone))

        views = self._all_or_nothing(work)
        if change := self.campaign.change():
            self._done.append(Step(command.label, change))
            self._undone.clear()
        return self._finish(views)

    def undo(self) -> Update:
        if not self._done:
            raise Refusal("There is nothing to undo.")
        self._undone.append(self._done.pop())
        return self._restore(self._undone[-1].change, 0)

    def redo(self) -> Update:
        if not self._undone:
            raise Refusal("There is nothing to redo.")
        self._done.append(self._undone.pop())
        return self._restore(self._done[-1].change, 1)

    def _restore(self, change: Change, side: int) -> Update:
        for id, pair in change.items():
            if record := pair[side]:
                self.campaign.put(record)
            else:
                self.campaign.remove(id)
        return self._finish(self._views(_label(self._done), _label(self._undone)))

    def _all_or_nothing(self, work: Callable[[], tuple[str, str]]) -> dict[Audience, View]:
        """A change that cannot be shown is not made either."""
        try:
            return self._views(*work())
        except BaseException:
            self.campaign.roll_back()
            self.desk.notice, self.desk.created = "", []
            raise

    def _views(self, undo: str, redo: str) -> dict[Audience, View]:
        return {"gm": view_for(self.desk, "gm", undo, redo), "players": view_for(self.desk, "players")}

    def _finish(self, views: dict[Audience, View]) -> Update:
        change, desk = self.campaign.change(), self.desk
        update = Update(
            put=[after for _, after in change.values() if after],
            drop=[id for id, (_, after) in change.items() if not after],
            gm=patch(self.views["gm"], views["gm"]),
            players=patch(self.views["players"], views["players"]),
            notice=desk.notice,
            created=desk.created,
        )
        self.views, desk.notice, desk.created = views, "", []
        self.campaign.commit()
        log.unload_old(desk)
        return update


def _label(steps: deque[Step] | list[Step]) -> str:
    return steps[-1].label if steps else ""
