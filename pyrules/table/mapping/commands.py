"""Commands that change scenes and their maps."""

from typing import TypeAlias

from msgspec.structs import replace

from pyrules.table.desk import Command, Desk
from pyrules.table.mapping.records import Wall


class SetDoor(Command, frozen=True):
    label = "door"
    wall: str
    open: bool

    def apply(self, desk: Desk) -> None:
        desk.campaign.put(replace(desk.campaign.get(Wall, self.wall), open=self.open))


MapCommand: TypeAlias = SetDoor
