"""What the party sees, and what it remembers."""

from pyrules.space.hexes import Hex
from pyrules.table.desk import Desk
from pyrules.table.mapping.records import Scene


def in_view(desk: Desk, scene: Scene) -> frozenset[Hex] | None:
    """The hexes on which players see tokens, or None when there is no fog."""
    return None


def unknown_to_players(desk: Desk, scene: Scene, around: Hex, radius: int) -> set[Hex]:
    """The hexes near `around` that players have never seen."""
    return set()


def remember_explored(desk: Desk) -> None:
    """Called after every command, as part of its change."""
