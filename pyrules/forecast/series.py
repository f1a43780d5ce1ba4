"""Many fights from one lineup, and what they add up to."""

from collections import Counter
from math import ceil, sqrt
from random import Random

from msgspec import Struct

from pyrules.forecast.bout import Bout, Ending
from pyrules.forecast.lineup import Lineup
from pyrules.kit.figures import Side

MOST_FIGHTS = 100_000
_Z = 1.96


class Estimate(Struct, frozen=True, kw_only=True):
    """A share of the fights. The true chance is within `margin` of it 19 times in 20."""

    chance: float
    margin: float


class Rounds(Struct, frozen=True, kw_only=True):
    """The length of the fights that ended. Eight in ten or more took from `low` to `high` rounds."""

    median: int
    low: int
    high: int
    shares: tuple[float, ...]
    """Of those fights, the share that took 1 round, 2 rounds and so on."""


class Fate(Struct, frozen=True, kw_only=True):
    """Where copies of a character were tried, this is the average of them all."""

    id: str
    name: str
    side: Side
    down: Estimate
    """Out of action when the fight ends."""
    spent: dict[str, float]
    """How much of each resource is spent or lost in a fight, on average. One that never changed may be missing."""


class Forecast(Struct, frozen=True, kw_only=True):
    fights: int
    seed: int
    party: Estimate
    foes: Estimate
    nobody: Estimate
    """The last of both sides fell together."""
    stalemate: Estimate
    rounds: Rounds | None
    """None when no fight ended."""
    characters: tuple[Fate, ...]


def estimate(count: float, fights: int) -> Estimate:
    """The margin reaches the far end of Wilson's interval, which stays honest near 0% and 100%."""
    share, z2 = count / fights, _Z**2
    centre = (count + z2 / 2) / (fights + z2)
    half = _Z * sqrt(count * (1 - share) + z2 / 4) / (fights + z2)
    return Estimate(chance=share, margin=abs(centre - share) + half)


class Series:
    """Each fight has dice of its own from the seed and its number, so a pause between fights changes nothing."""

    def __init__(self, lineup: Lineup, seed: int) -> None:
        self.lineup = lineup
        self.seed = seed
        self.fights = 0
        self._endings: Counter[Ending] = Counter()
        self._lengths: Counter[int] = Counter()
        self._down: Counter[str] = Counter()
        self._spent: dict[str, Counter[str]] = {id: Counter() for id in lineup.fighters.values()}

    def fight_once(self) -> None:
        system, rules = self.lineup.system, self.lineup.rules
        bout = Bout(self.lineup, Random(f"{self.seed} {self.fights}"))
        ending = bout.play_out()
        self.fights += 1
        self._endings[ending] += 1
        if ending != "stalemate":
            self._lengths[bout.rounds] += 1
        for id, original in self.lineup.fighters.items():
            self._down[original] += system.is_out(bout.play[id], rules)
            self._spent[original].update(bout.spent[id])

    def forecast(self) -> Forecast:
        fights, fates, copies = self.fights, [], Counter(self.lineup.fighters.values())
        for id, total in self._spent.items():
            figure = self.lineup.pieces[id].figure
            spent = {name: amount / (fights * copies[id]) for name, amount in total.items()}
            down = estimate(self._down[id] / copies[id], fights)
            fates.append(Fate(id=id, name=figure.name, side=figure.side, down=down, spent=spent))
        return Forecast(
            fights=fights,
            seed=self.seed,
            party=estimate(self._endings["party"], fights),
            foes=estimate(self._endings["foes"], fights),
            nobody=estimate(self._endings["nobody"], fights),
            stalemate=estimate(self._endings["stalemate"], fights),
            rounds=self._rounds(),
            characters=tuple(fates),
        )

    def _rounds(self) -> Rounds | None:
        lengths = sorted(self._lengths.elements())
        if not lengths:
            return None
        median, low, high = (lengths[ceil(len(lengths) * tenths / 10) - 1] for tenths in (5, 1, 9))
        shares = tuple(self._lengths[rounds] / len(lengths) for rounds in range(1, lengths[-1] + 1))
        return Rounds(median=median, low=low, high=high, shares=shares)
