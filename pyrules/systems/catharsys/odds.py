"""Exact odds, found by putting every fall of the dice through the functions of arithmetic.py."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import TypeAlias, TypeVar

from pyrules.systems.catharsys.arithmetic import (
    FACES,
    FAILED,
    Rank,
    Result,
    action,
    boost_needed,
    damage,
    damage_dice,
    rank,
)
from pyrules.systems.catharsys.rules import RULEBOOK, Rules

T = TypeVar("T")
Odds: TypeAlias = Mapping[T, Fraction]

_THROWS = Counter((min(dice), max(dice)) for dice in product(FACES, repeat=2))
"""In how many ways each pair of faces can fall. Their order never matters."""
_ALL_WAYS = _THROWS.total()


def gather(chances: Iterable[tuple[T, Fraction]]) -> dict[T, Fraction]:
    """Add up the chances of equal outcomes."""
    odds: dict[T, Fraction] = {}
    for outcome, chance in chances:
        odds[outcome] = odds[outcome] + chance if outcome in odds else chance
    return odds


@lru_cache(maxsize=4096)
def _results(action_value: int, difficulty: int, rules: Rules, spare: int, beat: Rank) -> Counter[Result]:
    """The ways to each result, if up to `spare` Vitality is spent on every roll that it can lift above `beat`."""
    results: Counter[Result] = Counter()
    for dice, ways in _THROWS.items():
        boost = spare and boost_needed(dice, action_value, difficulty, spare, beat, rules)
        results[action(dice=dice, action_value=action_value, difficulty=difficulty, boost=boost, rules=rules)] += ways
    return results


@lru_cache(maxsize=4096)
def result_odds(action_value: int, difficulty: int, rules: Rules, spare: int = 0) -> Odds[Result]:
    """How an action falls, if up to `spare` Vitality is spent on every roll that it can save."""
    results = _results(action_value, difficulty, rules, spare, FAILED)
    return {result: Fraction(ways, _ALL_WAYS) for result, ways in results.items()}


@lru_cache(maxsize=8192)
def success_chance(action_value: int, difficulty: int, rules: Rules, spare: int = 0, beat: Rank = FAILED) -> Fraction:
    """The chance to succeed with a rank above `beat`, given up to `spare` Vitality after the roll."""
    results = _results(action_value, difficulty, rules, spare, beat if spare else FAILED)
    return Fraction(sum(ways for result, ways in results.items() if rank(result) > beat), _ALL_WAYS)


@lru_cache(maxsize=256)
def scoring_faces(penetration: int, armor: int) -> tuple[int, ...]:
    return tuple(face for face in FACES if damage(dice=(face,), penetration=penetration, armor=armor))


@lru_cache(maxsize=512)
def pool_odds(count: int, penetration: int, armor: int) -> Odds[int]:
    # Imported here: it is slow to load in the browser, and a forecast never needs it.
    import icepool  # type: ignore[import-untyped, unused-ignore]

    one = icepool.Die([damage(dice=(face,), penetration=penetration, armor=armor) for face in FACES])
    pool = count @ one
    return {amount: Fraction(ways, pool.denominator()) for amount, ways in pool.items() if ways}


def damage_odds(
    *,
    action_value: int,
    difficulty: int,
    potential: int,
    penetration: int,
    armor: int,
    rules: Rules = RULEBOOK.defaults,
) -> dict[int, Fraction]:
    """The damage that an undefended attack lands, with criticals and with no boost. A miss counts as 0."""
    hits = result_odds(action_value, difficulty, rules).items()
    pools = gather((damage_dice(potential, hit, rules), chance) for hit, chance in hits)
    landed = gather(
        (amount, chance * share)
        for count, chance in pools.items()
        for amount, share in pool_odds(count, penetration, armor).items()
    )
    return dict(sorted(landed.items()))


@lru_cache(maxsize=4096)
def mean_dice(action_value: int, difficulty: int, potential: int, rules: Rules) -> float:
    """How many damage dice an attack rolls on average, a miss rolling none."""
    hits = result_odds(action_value, difficulty, rules).items()
    return sum(damage_dice(potential, hit, rules) * float(chance) for hit, chance in hits)
