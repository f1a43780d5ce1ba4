"""CatharSys, the 2d10 system of the first edition of Degenesis.

Supported: these functions, the attributes of what they return, and of `SYSTEM` its `key`, `name` and `rulebook`. For
`rules=`, pass `SYSTEM.rulebook.with_house_rules({...})`. The rest of `SYSTEM`, and the modules here, are internal.
"""

from pyrules.systems.catharsys.arithmetic import action, damage
from pyrules.systems.catharsys.odds import damage_odds
from pyrules.systems.catharsys.system import SYSTEM

__all__ = ["SYSTEM", "action", "damage", "damage_odds"]
