"""genreDiversion 3E.

Supported: these functions, the attributes of what they return, and of `SYSTEM` its `key`, `name` and `rulebook`. For
`rules=`, pass `SYSTEM.rulebook.with_house_rules({...})`. The rest of `SYSTEM`, and the modules here, are internal.
"""

from pyrules.systems.gd3.arithmetic import block, close_difficulty, damage_dice, grade, task
from pyrules.systems.gd3.odds import damage_odds
from pyrules.systems.gd3.system import SYSTEM

__all__ = ["SYSTEM", "block", "close_difficulty", "damage_dice", "damage_odds", "grade", "task"]
