"""The exact odds of catching up or getting away."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod

from pyrules.systems.gd3 import odds
from pyrules.systems.gd3.extensions.chase_round import Stride, fate
from pyrules.systems.gd3.extensions.chase_track import Fate


def _positions(stride: Stride) -> odds.Ways:
    return odds.mapped(stride.odds(), lambda advance: stride.runner.position + advance)


def _leads(quarry: Stride, pursuers: Sequence[Stride]) -> odds.Ways:
    """The quarry's lead over the foremost pursuer, after one round."""
    each, fleeing = [_positions(pursuer) for pursuer in pursuers], _positions(quarry)
    leads: Counter[int] = Counter()
    behind = 0
    for front in sorted({position for ways in each for position in ways}):
        within = prod(sum(count for position, count in ways.items() if position <= front) for ways in each)
        for position, count in fleeing.items():
            leads[position - front] += count * (within - behind)
        behind = within
    return +leads


def this_round(quarry: Stride, pursuers: Sequence[Stride], escape: int) -> dict[Fate, Fraction]:
    chances: dict[Fate, Fraction] = {"caught": Fraction(), "running": Fraction(), "away": Fraction()}
    for lead, chance in odds.fractions(_leads(quarry, pursuers)).items():
        chances[fate(lead, escape)] += chance
    return chances


def caught_in_the_end(now: tuple[Stride, Stride], later: tuple[Stride, Stride], escape: int) -> float | None:
    """For a quarry and one pursuer, with this round as `now` and every other as `later`. None if it never ends."""
    quarry, pursuer = later
    gap = quarry.runner.position - pursuer.runner.position
    shifts = odds.fractions(odds.mapped(_leads(quarry, [pursuer]), lambda lead: lead - gap))
    if set(shifts) == {0}:
        return None
    from_lead = _absorbed(tuple((shift, float(chance)) for shift, chance in shifts.items()), escape)
    leads = odds.fractions(_leads(now[0], [now[1]]))
    return sum(float(chance) * from_lead[max(0, min(lead, escape))] for lead, chance in leads.items())


@lru_cache(maxsize=64)
def _absorbed(shifts: tuple[tuple[int, float], ...], escape: int) -> list[float]:
    """The chance of being caught from each lead, 0 to `escape`: a Markov chain, solved lead by lead."""
    moves: dict[int, dict[int, float]] = {}
    for lead in range(1, escape):
        row = [0.0] * (escape + 1)
        for shift, chance in shifts:
            row[max(0, min(lead + shift, escape))] += chance
        for earlier in range(1, lead):
            if through := row[earlier]:
                for onward, chance in moves[earlier].items():
                    row[onward] += through * chance
        exits = {to: row[to] for to in (0, *range(lead + 1, escape + 1)) if row[to]}
        leaving = sum(exits.values())
        moves[lead] = {to: chance / leaving for to, chance in exits.items()}
    caught = [1.0] + [0.0] * escape
    for lead in range(escape - 1, 0, -1):
        caught[lead] = sum(chance * caught[to] for to, chance in moves[lead].items())
    return caught
