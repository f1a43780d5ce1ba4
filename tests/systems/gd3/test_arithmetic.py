"""The public arithmetic, against worked cases and against brute force."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from pyrules.systems import gd3
from tests.support.gd3 import house

D6 = range(1, 7)


def test_worked_cases():
    bare = gd3.task(dice=(3, 4), ability=3, pursuit=1, difficulty=11)
    assert (bare.total, bare.success, bare.overkill, bare.exploits) == (11, True, 0, 0)
    assert gd3.damage_dice(rating=5, overkill=0) == 3
    easy = gd3.task(dice=(3, 4), ability=3, pursuit=1, difficulty=6)
    assert (easy.overkill, easy.exploits) == (5, 1)
    assert [gd3.close_difficulty(fitness=3, pursuit=2, active=active) for active in (False, True)] == [13, 15]
    block = gd3.block(dice=(1, 2, 2, 6), protection=2, threshold=3)
    assert (block.blocked, block.damage, block.overwhelmed) == (3, 1, True)
    assert gd3.grade(damage=4, threshold=3) == 2


def test_total_is_2d6_plus_ability_plus_pursuit_and_succeeds_at_the_difficulty():
    for a, b, pursuit, difficulty in product(D6, D6, (-1, 0, 3), range(4, 20)):
        task = gd3.task(dice=(a, b), ability=2, pursuit=pursuit, difficulty=difficulty)
        total = a + b + 2 + pursuit
        assert (task.total, task.success, task.overkill) == (total, total >= difficulty, total - difficulty)
        assert task.exploits == (total - difficulty >= 5)


@pytest.mark.parametrize(("overkill", "exploits"), [(-9, 0), (2, 0), (3, 1), (5, 1), (6, 2), (30, 2)])
def test_each_further_multiple_of_the_minimum_gives_another_exploit_up_to_the_limit(overkill, exploits):
    rules = house(exploit_overkill=3, exploit_limit=2)
    assert gd3.task(dice=(1, 1), ability=0, pursuit=0, difficulty=2 - overkill, rules=rules).exploits == exploits


def test_the_extra_die_is_added_or_the_best_two_are_kept():
    roll = {"dice": (5, 1, 3), "ability": 0, "pursuit": 0, "difficulty": 0}
    assert (gd3.task(**roll).total, gd3.task(**roll, rules=house(extra_die="best two")).total) == (9, 8)


def test_active_defence_does_not_double_a_penalty():
    assert gd3.close_difficulty(fitness=3, pursuit=-1, active=True) == 10
    assert gd3.close_difficulty(fitness=3, pursuit=-1, active=True, rules=house(double_penalty=True)) == 9


def test_damage_is_halved_at_no_overkill_and_halves_round_up():
    assert [gd3.damage_dice(rating=5, overkill=overkill) for overkill in (-1, 0, 1, 9)] == [0, 3, 5, 5]
    assert gd3.damage_dice(rating=5, overkill=0, rules=house(halves="down")) == 2


def test_each_die_up_to_the_protection_blocks_a_point():
    for dice, protection in product(product(D6, repeat=3), range(-1, 9)):
        block = gd3.block(dice=dice, protection=protection, threshold=3)
        assert (block.blocked, block.damage) == (sum(d <= protection for d in dice), sum(d > protection for d in dice))


def test_more_dice_than_the_threshold_overwhelm_however_many_are_blocked():
    assert gd3.block(dice=(1, 1, 1, 1), protection=6, threshold=3).overwhelmed
    assert not gd3.block(dice=(6, 6, 6), protection=0, threshold=3).overwhelmed


def test_grade_is_damage_over_a_threshold_of_at_least_one_rounded_up():
    assert [gd3.grade(damage=d, threshold=3) for d in (0, 1, 3, 4, 12, 13, 99)] == [0, 1, 1, 2, 4, 5, 5]
    assert gd3.grade(damage=2, threshold=0) == 2


@pytest.mark.parametrize(("difficulty", "rating", "protection"), list(product((5, 11, 17), (0, 3, 4), (0, 2, 7))))
def test_damage_odds_equal_brute_force(difficulty, rating, protection):
    counted = Counter()
    for a, b in product(D6, D6):
        overkill = a + b + 4 - difficulty
        dice = 0 if overkill < 0 else rating if overkill else (rating + 1) // 2
        for faces in product(D6, repeat=dice):
            counted[sum(face > protection for face in faces)] += Fraction(1, 6 ** (2 + dice))
    assert gd3.damage_odds(ability=3, pursuit=1, difficulty=difficulty, rating=rating, protection=protection) == counted
