import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyrules.space.footprints import cells, gap
from pyrules.space.hexes import centre, disc, distance, hex_at, line, neighbours
from pyrules.space.units import measure
from tests.space.boards import hexes


@given(hexes(30), st.booleans())
def test_every_neighbour_is_one_away(h, flat):
    assert len(set(neighbours(h))) == 6
    for other in neighbours(h):
        assert distance(h, other) == 1
        assert math.dist(centre(h, flat), centre(other, flat)) == pytest.approx(1)


@given(st.tuples(st.floats(-9, 9), st.floats(-9, 9)), st.booleans())
def test_a_point_lies_in_the_hex_with_the_nearest_centre(point, flat):
    nearest = min(math.dist(point, centre(h, flat)) for h in disc((0, 0), 16))
    assert math.dist(point, centre(hex_at(point, flat), flat)) == pytest.approx(nearest)


def test_a_disc_comes_nearest_first():
    assert [distance((3, -8), h) for h in disc((3, -8), 2)] == [0] + [1] * 6 + [2] * 12
    assert len(set(disc((3, -8), 2))) == 19


@given(hexes(12), hexes(12))
def test_a_line_is_unbroken_and_the_same_both_ways(a, b):
    assert [distance(*step) for step in pairwise(line(a, b))] == [1] * distance(a, b)
    assert line(a, b) == line(b, a)[::-1]


def test_the_two_triangles_point_opposite_ways():
    assert cells((2, 2), "3a") == ((2, 2), (3, 2), (2, 3))
    assert cells((2, 2), "3b") == ((2, 2), (3, 2), (3, 1))


def test_tokens_are_measured_from_their_nearest_hexes():
    assert gap(cells((0, 0), "19"), cells((4, 0), "7")) == 1
    assert gap(cells((0, 0), "3a"), cells((4, 0), "1")) == 3


def test_units_are_game_equivalences():
    assert [measure(5, unit) for unit in ("m", "yd", "ft", "in")] == ["10 m", "10 yd", "30 ft", "5 in"]
    assert [measure(3, "m", 500), measure(1, "ft", 0.25), measure(0, "m")] == ["3,000 m", "1.5 ft", "0 m"]
