"""Two or more roll against each other."""

from fractions import Fraction
from functools import lru_cache
from math import prod

from msgspec.structs import replace

from pyrules.kit import Action, Bar, Card, Chart, Deed, Line, Procedure, percent
from pyrules.systems.catharsys import cards
from pyrules.systems.catharsys.attempts import Attempt, attempt, offer_boost, throw
from pyrules.systems.catharsys.dice import FAILED
from pyrules.systems.catharsys.odds import result_odds, success_chance
from pyrules.systems.catharsys.rules import Rules
from pyrules.systems.catharsys.sheet import Game, Level, Name, Sheet, skill_named
from pyrules.systems.catharsys.tasks import MOST_TOGETHER, Task, others, own_attempt, task_card


class Contest(Task, frozen=True):
    """The others use the actor's skill and Difficulty unless they are given their own."""

    their_skill: Name | None = None
    their_difficulty: Level | None = None

    @property
    def theirs(self) -> tuple[str, int | None]:
        return (
            self.their_skill or self.skill,
            self.difficulty if self.their_difficulty is None else self.their_difficulty,
        )


def _attempts(play: Game, deed: Deed[Sheet, Contest]) -> list[Attempt]:
    skill, difficulty = deed.options.theirs
    terms = [cards.rung(difficulty, play.rules)]
    return [
        own_attempt(play, deed.actor, deed.options),
        *(
            attempt(play, rival, skill_named(rival.sheet, skill, deed.actor.sheet), terms)
            for rival in others(deed.actor, deed.targets)
        ),
    ]


@lru_cache(maxsize=1024)
def _beats(own: tuple[int, int], rivals: tuple[tuple[int, int], ...], rules: Rules) -> Fraction:
    """Each roller is an Action Value and a Difficulty. A rival who ties or does better denies the win."""
    chance = Fraction()
    for result, p in result_odds(*own, rules).items():
        if result.success:
            chance += p * prod(1 - success_chance(*rival, rules, 0, result.to_match) for rival in rivals)
    return chance


def _win_chance(efforts: list[Attempt], effort: Attempt) -> Fraction:
    rivals = tuple((rival.action_value, rival.difficulty) for rival in efforts if rival is not effort)
    return _beats((effort.action_value, effort.difficulty), rivals, effort.rules)


def _chance(play: Game, deed: Deed[Sheet, Contest]) -> Fraction:
    efforts = _attempts(play, deed)
    return _win_chance(efforts, efforts[0])


def _card(play: Game, deed: Deed[Sheet, Contest]) -> Card:
    efforts = _attempts(play, deed)
    wins = [_win_chance(efforts, effort) for effort in efforts]
    bars = [Bar(effort.figure.name, float(win), "good") for effort, win in zip(efforts, wins, strict=True)]
    skill, difficulty = deed.options.theirs
    alone = task_card(play, efforts[0], deed.options, alone=False)
    return replace(
        alone,
        title=f"Contest: {efforts[0].skill.name}",
        headline=f"{percent(wins[0])} that {deed.actor.name} wins",
        fields=(
            alone.fields[0],
            cards.skill_field(skill, [deed.actor.sheet], "Against", "their_skill"),
            *alone.fields[1:],
        ),
        more=(*alone.more, cards.ladder_field(difficulty, play.rules, "Their Difficulty", "their_difficulty")),
        charts=(Chart("Who wins", (*bars, Bar("Nobody", float(1 - sum(wins))))), *alone.charts),
    )


def _compete(play: Game, deed: Deed[Sheet, Contest]) -> Procedure[None]:
    """A success beats a failure, a critical success a plain one, and then the higher total wins."""
    throws = []
    for effort in _attempts(play, deed):
        throws.append((yield from throw(play, effort, f"contest-{effort.figure.id}", effort.skill.name)))
    for place, thrown in enumerate(throws):
        lead = max(other.result.rank for other in throws if other is not thrown)
        throws[place] = yield from offer_boost(play, thrown, f"contest-{thrown.attempt.figure.id}", "the lead", lead)

    best = max(thrown.result.rank for thrown in throws)
    first = [thrown.attempt.figure.name for thrown in throws if thrown.result.rank == best]
    if best == FAILED:
        text = "All fail: nobody wins the contest."
    else:
        text = f"{first[0]} wins the contest." if len(first) == 1 else f"The contest is a tie: {' and '.join(first)}."
    play.tell(lambda: Line(text, tuple(thrown.attempt.figure.id for thrown in throws)))
    for thrown in throws:
        play.tell(lambda: thrown.line(f"at {thrown.attempt.skill.name}"))  # noqa: B023


CONTEST: Action[Sheet, Rules, Contest] = Action(
    key="contest",
    label="Contest",
    icon="biceps",
    options=Contest,
    card=_card,
    run=_compete,
    chance=_chance,
    targets=(1, MOST_TOGETHER),
)
