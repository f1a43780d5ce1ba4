"""Commands that make, edit and delete characters."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from pyrules.kit.figures import Condition, Side
from pyrules.kit.refusal import Refusal
from pyrules.kit.staging import StagedPlay
from pyrules.kit.story import Line, Part
from pyrules.kit.widgets import Path
from pyrules.table import cast, log
from pyrules.table.campaign import Name, PictureHash
from pyrules.table.desk import Command, Desk
from pyrules.table.keeping import play_at_once
from pyrules.table.plain import plain, read_sheet
from pyrules.table.positions import positions
from pyrules.table.records import Character, Entry, Icon, Notes, entry_id

_EDITS_IN_AN_ENTRY = 12


class NewCharacter(Command, frozen=True):
    """A blank character, or one with the sheet given."""

    label = "new character"
    name: Name
    side: Side = "party"
    icon: Icon = "person"
    portrait: PictureHash | None = None
    notes: Notes = ""
    role: Literal["individual", "template"] = "individual"
    sheet: dict[str, Any] | None = None

    def apply(self, desk: Desk) -> None:
        fields = self.given() | {"sheet": plain(read_sheet(desk.system, self.sheet or {}))}
        cast.add(desk, Character(id=desk.new_id(), **fields))


class CopyCharacter(Command, frozen=True):
    """Copy a character, or take one of the game's ready-made ones into the roster."""

    label = "copy"
    source: str

    def apply(self, desk: Desk) -> None:
        source = cast.source(desk, self.source)
        role = "individual" if source.role == "extra" else source.role
        name = cast.names(desk, source.name, 1, numbered=False)[0]
        cast.add(desk, replace(source, id=desk.new_id(), name=name, role=role, aboard=None))


class EditCharacter(Command, frozen=True):
    label = "edit"
    for_players = True
    character: str
    name: Name | UnsetType = UNSET
    side: Side | UnsetType = UNSET
    icon: Icon | UnsetType = UNSET
    portrait: PictureHash | UnsetType | None = UNSET
    notes: Notes | UnsetType = UNSET
    role: Literal["individual", "template"] | UnsetType = UNSET
    revealed: bool | UnsetType = UNSET

    def apply(self, desk: Desk) -> None:
        character, fields = desk.own_character(self.character), self.given("character")
        if desk.by == "players" and fields.keys() & {"side", "role", "revealed"}:
            raise Refusal("Only the GM can change that.")
        desk.campaign.put(replace(character, **fields))


class EditSheet(Command, frozen=True):
    """Set the value at a widget's path, add an item to the list there, or remove the item there."""

    label = "sheet edit"
    for_players = True
    character: str
    path: Annotated[Path, Meta(min_length=1, max_length=10)]
    value: Any = None
    how: Literal["set", "add", "remove"] = "set"

    def apply(self, desk: Desk) -> None:
        character = desk.own_character(self.character)
        values = plain(desk.figure(character).sheet)
        edit = self._edit(values)
        sheet = plain(read_sheet(desk.system, values))
        if sheet != character.sheet:
            desk.campaign.put(replace(character, sheet=sheet))
            if character.id in positions(desk, desk.scene):
                _log_edit(desk, character, edit)

    def _edit(self, holder: Any) -> str:
        """Make the edit, and say what it was."""
        words, last = [], self.path[-1]
        for depth, step in enumerate(self.path, 1):
            in_list = isinstance(holder, list) and isinstance(step, int) and 0 <= step < len(holder)
            if not in_list and not (isinstance(holder, dict) and step in holder):
                raise Refusal("That is no longer on the sheet.")
            words.append(_named(holder[step]) if in_list else str(step).replace("_", " "))
            if depth < len(self.path):
                holder = holder[step]
        where, old = " ".join(words), holder[last]
        if self.how == "set":
            holder[last] = self.value
            return f"{where}: {_named(old)} to {_named(self.value)}."
        if not isinstance(old if self.how == "add" else holder, list):
            raise Refusal(f"{where.capitalize()} is not a list, or an item of one.")
        if self.how == "add":
            old.append(self.value)
            return f"{where}: {_named(self.value)} added."
        del holder[last]
        return f"{where} removed."


class SetCondition(Command, frozen=True):
    label = "condition"
    for_players = True
    characters: tuple[str, ...]
    condition: Condition | str
    """A condition to put on, or the key of one to take off."""

    def apply(self, desk: Desk) -> None:
        for id in self.characters:
            desk.own_character(id)
        play_at_once(desk, desk.scene, self._set)

    def _set(self, play: StagedPlay[Any, Any]) -> None:
        for figure in map(play.__getitem__, self.characters):
            if isinstance(self.condition, Condition):
                figure.add(self.condition)
                play.lines.append(Line(f"{figure.name}: {self.condition.label}.", (figure.id,)))
            elif ended := figure.condition(self.condition):
                figure.remove(ended.key)
                play.lines.append(Line(f"Over for {figure.name}: {ended.label}.", (figure.id,)))


class DeleteCharacter(Command, frozen=True):
    label = "deletion"
    character: str

    def apply(self, desk: Desk) -> None:
        cast.delete(desk, desk.character(self.character))
        cast.hand_on_turn(desk)


def _named(value: object) -> str:
    return str(value.get("name", "item") if isinstance(value, dict) else value)[:60]


def _log_edit(desk: Desk, character: Character, edit: str) -> None:
    """Edits in a row share one entry, so that building a character does not flood the log."""
    who = "The GM" if desk.by == "gm" else "A player"
    line = Line(f"{who} edits {character.name}.", (character.id,), (Part(edit, (character.id,)),), minor=True)
    entry = log.draft(desk, [line], secret=not desk.is_players(character))
    last = desk.campaign.find(Entry, entry_id(log.last_number(desk)))
    if last and last.secret == entry.secret and [replace(one, parts=line.parts) for one in last.lines] == [line]:
        parts = last.lines[0].parts + line.parts
        if len(parts) <= _EDITS_IN_AN_ENTRY:
            entry = replace(last, lines=(replace(line, parts=parts),))
    desk.campaign.put(entry)


CharacterCommand: TypeAlias = NewCharacter | CopyCharacter | EditCharacter | EditSheet | SetCondition | DeleteCharacter
