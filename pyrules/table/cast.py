"""How characters enter and leave a campaign, so that nothing is left pointing at them."""

import re
from typing import Any

from msgspec.structs import replace

from pyrules.kit.refusal import Refusal
from pyrules.kit.staging import StagedPlay
from pyrules.table.commands.fights import EndTurn
from pyrules.table.desk import Desk
from pyrules.table.keeping import play_at_once, set_down
from pyrules.table.mapping.records import Scene
from pyrules.table.plain import plain
from pyrules.table.records import Character, Token, token_id
from pyrules.table.stage import fight_values

MOST_CHARACTERS = 10_000
READY_MADE = "ready/"
_NUMBERED = re.compile(r"(.+?)(?: ([0-9]{1,6}))?", re.DOTALL)


def ready_made(desk: Desk) -> list[tuple[Character, str]]:
    """The game's own characters, each with its summary. Their ids are in no campaign."""
    return [
        (
            Character(
                id=READY_MADE + one.key,
                name=one.name,
                side=one.side,
                icon=one.icon,
                sheet=plain(one.sheet),
                role="individual" if one.side == "party" else "template",
            ),
            one.summary,
        )
        for one in desk.system.ready_made(desk.rules)
    ]


def source(desk: Desk, id: str) -> Character:
    found = (character for character, _ in ready_made(desk) if character.id == id) if id.startswith(READY_MADE) else ()
    return next(iter(found), None) or desk.character(id)


def names(desk: Desk, name: str, count: int, *, numbered: bool) -> list[str]:
    """Names that nobody has: "Raider 3", "Raider 4". Unless `numbered`, a free name is kept as it is."""
    characters = desk.campaign.all(Character).values()
    if not numbered and count == 1 and all(character.name != name for character in characters):
        return [name]
    stem = _split(name)[0][:72]
    in_play = (_split(character.name) for character in characters if not numbered or character.role != "template")
    last = max((number for other, number in in_play if other == stem), default=0)
    return [f"{stem} {last + step}" for step in range(1, count + 1)]


def add(desk: Desk, character: Character) -> None:
    if len(desk.campaign.all(Character)) >= MOST_CHARACTERS:
        raise Refusal(f"A campaign holds {MOST_CHARACTERS:,} characters at most.")
    desk.campaign.put(character)
    desk.created.append(character.id)


def take_off(desk: Desk, token: Token) -> None:
    """Take a token off its scene. An extra goes with its last token."""
    character = desk.character(token.character)
    if character.role == "extra" and _tokens_of(desk, character) == [token]:
        delete(desk, character)
    else:
        _lift(desk, token)


def delete(desk: Desk, character: Character) -> None:
    desk.require_no_pending()
    play_at_once(desk, desk.scene, lambda play: desk.system.on_delete(play, play[character.id]))
    for token in _tokens_of(desk, character):
        _lift(desk, token)
    for rider in _riders(desk, character.id):
        desk.campaign.put(replace(rider, aboard=None))
    desk.campaign.remove(character.id)


def hand_on_turn(desk: Desk) -> None:
    """If whoever had the turn is gone, go on to the next."""
    fight = fight_values(desk, desk.scene)
    if fight and fight["combatants"] and not fight["active"]:
        EndTurn().apply(desk)


def _split(name: str) -> tuple[str, int]:
    """A name's stem and number. One with no number is the first."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2] or 1)) if match else (name, 1)


def _tokens_of(desk: Desk, character: Character) -> list[Token]:
    found = (desk.campaign.find(Token, token_id(scene, character.id)) for scene in desk.campaign.all(Scene))
    return [token for token in found if token]


def _riders(desk: Desk, id: str) -> list[Character]:
    return [character for character in desk.campaign.all(Character).values() if character.aboard == id]


def _lift(desk: Desk, token: Token) -> None:
    desk.require_no_pending()
    scene, id = desk.campaign.get(Scene, token.scene), token.character
    for rider in _riders(desk, id):
        if token_id(scene.id, rider.id) in desk.campaign.records:
            set_down(desk, scene, rider)
            desk.campaign.put(replace(rider, aboard=None))

    def leave(play: StagedPlay[Any, Any]) -> None:
        if play.fight:
            play.fight.withdraw(id)

    play_at_once(desk, scene, leave)
    desk.campaign.remove(token.id)
