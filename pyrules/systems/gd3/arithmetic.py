"""The game's arithmetic, as pure functions of die faces. The procedures and the odds both call these."""

from collections.abc import Sequence

from msgspec import Struct

from pyrules.systems.common import divide_up
from pyrules.systems.gd3.rules import DEFAULTS, Rules

SIDES = 6
TASK_DICE = 2


class Task(Struct, frozen=True, kw_only=True):
    total: int
    success: bool
    overkill: int
    exploits: int


class Block(Struct, frozen=True, kw_only=True):
    blocked: int
    damage: int
    overwhelmed: bool


def task(*, dice: Sequence[int], ability: int, pursuit: int, difficulty: int, rules: Rules = DEFAULTS) -> Task:
    """The outcome of two dice, or of three with experience's extra die."""
    return judge(sum(kept(dice, rules.extra_die)) + ability + pursuit, difficulty, rules)


def kept(dice: Sequence[int], extra_die: str) -> Sequence[int]:
    return dice if extra_die == "added" else sorted(dice)[-TASK_DICE:]


def judge(total: int, difficulty: int, rules: Rules) -> Task:
    overkill = total - difficulty
    exploits = min(max(0, overkill) // rules.exploit_overkill, rules.exploit_limit)
    return Task(total=total, success=overkill >= 0, overkill=overkill, exploits=exploits)


def defence_pursuit(pursuit: int, active: bool, rules: Rules) -> int:
    return pursuit * rules.active_multiplier if active and (pursuit > 0 or rules.double_penalty) else pursuit


def close_difficulty(*, fitness: int, pursuit: int, active: bool = False, rules: Rules = DEFAULTS) -> int:
    """The difficulty of a close attack on a defender with this fitness and pursuit."""
    return rules.close_base + fitness + defence_pursuit(pursuit, active, rules)


def damage_dice(*, rating: int, overkill: int, rules: Rules = DEFAULTS) -> int:
    """The dice that the defender must block: none on a miss, and half when there is no overkill."""
    if overkill < 0 or rating <= 0:
        return 0
    return rating if overkill else (rating + (rules.halves == "up")) // 2


def blocking_faces(protection: int) -> tuple[int, ...]:
    return tuple(range(1, min(protection, SIDES) + 1))


def block(*, dice: Sequence[int], protection: int, threshold: int, rules: Rules = DEFAULTS) -> Block:
    """What padding or armor makes of the damage dice."""
    faces = blocking_faces(protection)
    return after_blocking(len(dice), sum(face in faces for face in dice), threshold)


def after_blocking(dice: int, blocked: int, threshold: int) -> Block:
    return Block(blocked=blocked, damage=dice - blocked, overwhelmed=overwhelms(dice, threshold))


def overwhelms(dice: int, threshold: int) -> bool:
    return dice > max(1, threshold)


def grade(*, damage: int, threshold: int, rules: Rules = DEFAULTS) -> int:
    """0 for no damage. The last grade is out of action."""
    return min(divide_up(max(0, damage), max(1, threshold)), rules.out_grade)
