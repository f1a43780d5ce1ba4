"""What players may know: whom they can see, and whose numbers are open to them."""

from pyrules.kit.figures import camp
from pyrules.table.desk import Desk
from pyrules.table.mapping.fog import in_view
from pyrules.table.positions import Position, positions
from pyrules.table.records import Character


def seen_positions(desk: Desk) -> dict[str, Position]:
    """The tokens that players see on the scene that is shown to them."""
    if desk.settings.curtain:
        return {}
    scene = desk.scene_of("players")
    everyone, lit = positions(desk, scene), in_view(desk, scene)

    def seen(place: Position) -> bool:
        if place.token.hidden or (place.carrier and everyone[place.carrier].token.hidden):
            return False
        return lit is None or camp(place.character.side) == "party" or not lit.isdisjoint(place.cells)

    return desk.campaign.derived("seen", (everyone, lit), lambda: {id: p for id, p in everyone.items() if seen(p)})


def is_seen(desk: Desk, id: str) -> bool:
    character = desk.campaign.find(Character, id)
    return character is not None and (desk.is_players(character) or id in seen_positions(desk))


def has_open_numbers(desk: Desk, character: Character) -> bool:
    opened = character.revealed or desk.settings.open_numbers
    return opened or camp(character.side) == "party" or desk.is_players(character)


def is_open(desk: Desk, id: str) -> bool:
    return is_seen(desk, id) and has_open_numbers(desk, desk.character(id))
