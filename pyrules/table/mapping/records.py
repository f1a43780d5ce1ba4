"""The records of a map. Lengths are in spaces: 1 is the distance between neighbouring hexes' centres."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from pyrules.space.board import Bounds
from pyrules.space.board import Terrain as Going
from pyrules.space.hexes import Hex, Point
from pyrules.space.units import Unit
from pyrules.table.campaign import Name, OnScene, PictureHash, Record

Look = Literal[
    "grass", "dirt", "sand", "stone", "planks", "metal", "asphalt", "snow", "void",
    "rubble", "shallows", "mud", "undergrowth", "water", "rock", "chasm", "trees", "crates", "boulders", "barrels",
]  # fmt: skip

GOING: dict[Going, tuple[Look, ...]] = {
    "open": ("grass", "dirt", "sand", "stone", "planks", "metal", "asphalt", "snow", "void"),
    "difficult": ("rubble", "shallows", "mud", "undergrowth"),
    "impassable": ("water", "rock", "chasm"),
    "cover": ("trees", "crates", "boulders", "barrels"),
}


class Picture(Struct, frozen=True, forbid_unknown_fields=True):
    hash: PictureHash
    bounds: Bounds


class Scene(Record, frozen=True, kw_only=True):
    name: Name
    flat: bool = False
    bounds: Bounds = (0, 0, 30, 18)
    unit: Unit = "m"
    space_size: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    ground: Look = "grass"
    picture: Picture | None = None
    fog: Literal["off", "painted", "sight"] = "off"


class Terrain(OnScene, frozen=True, kw_only=True):
    """Its id is `terrain_id(scene)`."""

    looks: dict[Look, tuple[Hex, ...]]


class Wall(OnScene, frozen=True, kw_only=True):
    points: tuple[Point, ...]
    type: Literal["wall", "window", "door"] = "wall"
    open: bool = False
    secret: bool = False


class Drawing(OnScene, frozen=True, kw_only=True):
    type: Literal["stroke", "label", "note"]
    points: tuple[Point, ...]
    text: str = ""
    colour: str = ""


MapRecord: TypeAlias = Scene | Terrain | Wall | Drawing


def terrain_id(scene: str) -> str:
    return f"{scene}/terrain"
