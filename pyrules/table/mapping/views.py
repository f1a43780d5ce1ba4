"""The map, as the GM or the players may see it."""

from msgspec import Struct, field

from pyrules.space.hexes import Hex
from pyrules.table.desk import Desk
from pyrules.table.mapping.records import Drawing, Look, Scene, Terrain, Wall, terrain_id
from pyrules.table.records import Audience


class FogView(Struct, frozen=True):
    visible: tuple[Hex, ...]
    explored: tuple[Hex, ...]


class MapView(Struct, frozen=True, kw_only=True):
    scene: Scene | None = None
    scenes: dict[str, Scene] = field(default_factory=dict)
    terrain: dict[Look, tuple[Hex, ...]] = field(default_factory=dict)
    walls: dict[str, Wall] = field(default_factory=dict)
    drawings: dict[str, Drawing] = field(default_factory=dict)
    fog: FogView | None = None


def map_view(desk: Desk, audience: Audience) -> MapView:
    campaign, scene = desk.campaign, desk.scene_of(audience)
    terrain = campaign.find(Terrain, terrain_id(scene.id))
    return MapView(
        scene=scene,
        scenes=dict(campaign.all(Scene)) if audience == "gm" else {},
        terrain=terrain.looks if terrain else {},
        walls=dict(campaign.all(Wall, scene.id)),
        drawings={id: d for id, d in campaign.all(Drawing, scene.id).items() if audience == "gm" or d.type != "note"},
    )
