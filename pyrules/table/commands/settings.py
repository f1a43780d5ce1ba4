"""Commands that set how the table plays."""

from typing import Any, TypeAlias

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from pyrules.kit.rulebook import checked, rules_in
from pyrules.table.campaign import Name, PictureHash
from pyrules.table.desk import Command, Desk
from pyrules.table.keeping import keep
from pyrules.table.plain import plain
from pyrules.table.records import Character, DiceSource
from pyrules.table.stage import SceneStage


class Configure(Command, frozen=True):
    label = "setting"
    name: Name | UnsetType = UNSET
    players_dice: DiceSource | UnsetType = UNSET
    gm_dice: DiceSource | UnsetType = UNSET
    open_numbers: bool | UnsetType = UNSET
    curtain: bool | UnsetType = UNSET
    handout: PictureHash | UnsetType | None = UNSET

    def apply(self, desk: Desk) -> None:
        desk.campaign.put(replace(desk.settings, **self.given()))


class SetHouseRules(Command, frozen=True):
    label = "house rule"
    values: dict[str, Any]
    """By the rule's key. None resets one."""
    reset_others: bool = False

    def apply(self, desk: Desk) -> None:
        desk.require_no_pending()
        rulebook, before = desk.system.rulebook, desk.rules
        edits = {} if self.reset_others else dict(desk.settings.house_rules)
        for key, value in self.values.items():
            if value is None and key in rules_in(rulebook):
                edits.pop(key, None)
            else:
                edits[key] = plain(checked(rulebook, key, value))
                if edits[key] == plain(rules_in(rulebook)[key].value):
                    del edits[key]
        desk.campaign.put(replace(desk.settings, house_rules=edits))
        stage = SceneStage(desk, desk.scene, {"present": sorted(desk.campaign.all(Character))})
        play = stage.play()
        desk.system.on_rules_change(play, before)
        keep(stage, play)


SettingsCommand: TypeAlias = Configure | SetHouseRules
