"""The public arithmetic, against the published examples and against brute force written from the rule's words."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyrules.systems import catharsys

D10 = range(1, 11)


def test_action_value_12_against_difficulty_6_is_the_published_49_percent():
    results = [catharsys.action(dice=dice, action_value=12, difficulty=6) for dice in product(D10, D10)]
    assert {result.total for result in results if result.success} == set(range(7, 13))
    counts = Counter((result.success, result.critical) for result in results)
    assert (counts[True, False] + counts[True, True], counts[True, True], counts[False, True]) == (49, 3, 7)


def test_a_torch_against_a_jerkin_is_the_published_1_damage():
    assert catharsys.damage(dice=(2, 7), penetration=5, armor=1) == 1


def test_two_vitality_turn_a_5_into_a_success_at_difficulty_6():
    assert not catharsys.action(dice=(2, 3), action_value=12, difficulty=6).success
    raised = catharsys.action(dice=(2, 3), action_value=12, difficulty=6, boost=2)
    assert (raised.total, raised.success, raised.critical) == (7, True, False)


@given(st.integers(0, 24), st.integers(-3, 22), st.integers(0, 5))
def test_success_is_above_the_difficulty_and_up_to_the_action_value(action_value, difficulty, boost):
    for a, b in product(D10, D10):
        result = catharsys.action(dice=(a, b), action_value=action_value, difficulty=difficulty, boost=boost)
        window = range(difficulty + 1, action_value + 1)
        assert (result.total, result.success, result.critical) == (a + b + boost, a + b + boost in window, a == b)


@pytest.mark.parametrize(("penetration", "armor"), list(product((0, 1, 5, 10), (0, 1, 5, 10))))
def test_each_damage_die_scores_on_its_own(penetration, armor):
    for dice in product(D10, D10):
        expected = len([die for die in dice if die in range(armor + 1, penetration + 1)])
        assert catharsys.damage(dice=dice, penetration=penetration, armor=armor) == expected


@given(st.integers(0, 22), st.integers(-2, 14), st.integers(0, 2), st.integers(0, 10), st.integers(0, 6))
def test_damage_odds_agree_with_brute_force(action_value, difficulty, potential, penetration, armor):
    pools = Counter(potential + 2 * (a == b) if difficulty < a + b <= action_value else 0 for a, b in product(D10, D10))
    expected = Counter()
    for count, ways in pools.items():
        landed = Counter(sum(armor < die <= penetration for die in dice) for dice in product(D10, repeat=count))
        expected.update({amount: Fraction(ways * n, 100 * 10**count) for amount, n in landed.items()})
    odds = catharsys.damage_odds(
        action_value=action_value, difficulty=difficulty, potential=potential, penetration=penetration, armor=armor
    )
    assert odds == expected
