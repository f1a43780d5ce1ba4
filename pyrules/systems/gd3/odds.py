"""Exact odds, from the same functions that the procedures call."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb, lcm
from typing import TypeAlias

from pyrules.systems.gd3.arithmetic import SIDES, TASK_DICE, blocking_faces, damage_dice, judge, kept
from pyrules.systems.gd3.rules import DEFAULTS, Rules

Ways: TypeAlias = Mapping[int, int]
"""In how many equally likely ways each number comes about."""


@lru_cache
def thrown(count: int, extra_die: str) -> Ways:
    """What a task's dice add to its total."""
    # Slow to load in the browser, and not needed to show the table.
    import icepool  # type: ignore[import-untyped, unused-ignore]

    die = icepool.map(lambda *faces: sum(kept(faces, extra_die)), *[icepool.d(SIDES)] * count)
    return dict(die.items())


@lru_cache(maxsize=256)
def landed(dice: int, protection: int) -> Ways:
    """Damage that gets past protection. The binomial is written out because a pool can hold hundreds of dice."""
    blocks = len(blocking_faces(protection))
    ways = {n: comb(dice, n) * (SIDES - blocks) ** n * blocks ** (dice - n) for n in range(dice + 1)}
    return {damage: count for damage, count in ways.items() if count}


def chance(ways: Ways, happens: Callable[[int], bool]) -> Fraction:
    return Fraction(sum(count for number, count in ways.items() if happens(number)), sum(ways.values()))


def mean(ways: Ways) -> float:
    return sum(number * count for number, count in ways.items()) / sum(ways.values())


def typical(ways: Ways) -> str:
    """The number if it is certain, or else its average."""
    return str(*ways) if len(ways) == 1 else f"about {mean(ways):.1f}"


def mapped(ways: Ways, rule: Callable[[int], int]) -> Ways:
    result: Counter[int] = Counter()
    for number, count in ways.items():
        result[rule(number)] += count
    return result


def followed(ways: Ways, then: Callable[[int], Ways]) -> Ways:
    """One roll, and after it a second that depends on the first."""
    seconds = {number: then(number) for number in ways}
    common = lcm(*(sum(second.values()) for second in seconds.values()))
    result: Counter[int] = Counter()
    for number, second in seconds.items():
        weight = ways[number] * common // sum(second.values())
        for outcome, count in second.items():
            result[outcome] += weight * count
    return result


def fractions(ways: Ways) -> dict[int, Fraction]:
    total = sum(ways.values())
    return {number: Fraction(ways[number], total) for number in sorted(ways)}


def damage_odds(
    *, ability: int, pursuit: int, difficulty: int, rating: int, protection: int, rules: Rules = DEFAULTS
) -> dict[int, Fraction]:
    """The chance of each amount of damage that lands, with no exploit taken. A miss counts as 0."""

    def pool(luck: int) -> int:
        overkill = judge(luck + ability + pursuit, difficulty, rules).overkill
        return damage_dice(rating=rating, overkill=overkill, rules=rules)

    pools = mapped(thrown(TASK_DICE, rules.extra_die), pool)
    return fractions(followed(pools, lambda dice: landed(dice, protection)))
