"""The states that the rules put on a character."""

from pyrules.kit import Condition
from pyrules.systems.gd3.sheet import Character, Effect

PRONE = Condition("prone", "Prone", "falling")
DEFENDING = Condition("defending", "Defending", "shield", until="turn_start")
HAMPERED = Condition("hampered", "Hampered", "grab", until="turn_end")
TREATED = Condition("treated")
DRIVING = Condition("driving", "Driving", "steering-wheel")

POWER = "power:"


def extended_key(gimmick: str) -> str:
    return f"extended:{gimmick}"


def power_key(effect: Effect, power: str) -> str:
    return f"{POWER}{effect}:{power}"


def under_power(who: Character, effect: Effect) -> list[Condition]:
    prefix = power_key(effect, "")
    return [condition for condition in who.conditions if condition.key.startswith(prefix)]
