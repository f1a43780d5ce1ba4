"""CatharSys, the 2d10 system of the first edition of Degenesis."""

from pyrules.systems.catharsys.dice import action, damage
from pyrules.systems.catharsys.odds import damage_odds
from pyrules.systems.catharsys.system import SYSTEM

__all__ = ["SYSTEM", "action", "damage", "damage_odds"]
