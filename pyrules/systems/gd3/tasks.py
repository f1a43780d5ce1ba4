"""A task from the sheet, for one character or for the whole party."""

from fractions import Fraction

from pyrules.kit import MOST_TARGETS, Action, Bar, Card, Chart, Line, Procedure, Refusal
from pyrules.systems.gd3 import forms
from pyrules.systems.gd3.attempts import Attempt, Push, Pushes, prepare
from pyrules.systems.gd3.exploits import potency, take_exploits
from pyrules.systems.gd3.fortune import fortune
from pyrules.systems.gd3.resolving import Result, report, resolve, shown_chance, success_chance
from pyrules.systems.gd3.sheet import Ability, Act, Character, Difficulty, Game, Name


class TaskOptions(Push, frozen=True):
    ability: Ability | None = None
    """Left out, it is the pursuit's usual one."""
    pursuit: Name | None = None
    difficulty: Difficulty | None = None


class GroupOptions(Pushes, frozen=True):
    ability: Ability | None = None
    pursuit: Name = ""
    difficulty: Difficulty | None = None


def plain_attempt(
    play: Game, who: Character, ability: Ability | None, pursuit: str, difficulty: int | None, push: Push
) -> Attempt:
    ability = ability or forms.usual_ability(who, pursuit)
    hurdle = forms.rung(forms.usual_difficulty(difficulty, play.rules), play.rules)
    return prepare(play, who, pursuit or ability.title(), ability, pursuit, (hurdle,), push)


def is_person(play: Game, who: Character | None) -> bool:
    return who is not None and not who.sheet.is_vehicle


def people(figures: tuple[Character, ...]) -> list[Character]:
    """Those among the targets who are not vehicles."""
    if found := [who for who in figures if not who.sheet.is_vehicle]:
        return found
    raise Refusal("Choose at least one character who is not a vehicle.")


def _tell(play: Game, result: Result) -> None:
    attempt = result.attempt
    report(
        play, result, lambda: f"{attempt.who.name} {'succeeds' if result.task.success else 'fails'} at {attempt.label}."
    )


def _attempt(play: Game, deed: Act[TaskOptions]) -> Attempt:
    options = deed.options
    return plain_attempt(play, deed.actor, options.ability, options.pursuit or "", options.difficulty, options)


def _card(play: Game, deed: Act[TaskOptions]) -> Card:
    attempt, difficulty = _attempt(play, deed), forms.usual_difficulty(deed.options.difficulty, play.rules)
    fields = (
        forms.ability_field(attempt.ability),
        forms.pursuit_field(deed.options.pursuit or "", [deed.actor]),
        forms.ladder_field(difficulty, play.rules),
    )
    more = (forms.typed_difficulty(difficulty),)
    return forms.task_card(attempt, f"{deed.actor.name}: {attempt.label}", "succeed", fields, more)


def _task(play: Game, deed: Act[TaskOptions]) -> Procedure[None]:
    result = yield from resolve(_attempt(play, deed))
    _tell(play, result)
    yield from take_exploits(play, deed.actor, result.task.exploits, potency(play))


def _chance(play: Game, deed: Act[TaskOptions]) -> Fraction | None:
    return shown_chance(_attempt(play, deed))


def _group_attempts(play: Game, deed: Act[GroupOptions]) -> list[Attempt]:
    options, group = deed.options, people(deed.targets)
    ability = options.ability or forms.usual_ability(group[0], options.pursuit)
    return [plain_attempt(play, who, ability, options.pursuit, options.difficulty, options.of(who)) for who in group]


def _group_card(play: Game, deed: Act[GroupOptions]) -> Card:
    attempts, rules = _group_attempts(play, deed), play.rules
    difficulty = forms.usual_difficulty(deed.options.difficulty, rules)
    chances = [success_chance(attempt) for attempt in attempts]
    bars = tuple(Bar(a.who.name, float(chance), "good") for a, chance in zip(attempts, chances, strict=True))
    needs = tuple(
        f"{a.who.name}: {fortune(rules).outlook(a, '', 'succeed').headline}" for a in attempts if rules.diceless
    )
    return Card(
        title=f"Everyone: {attempts[0].label}",
        button=fortune(rules).button,
        headline=f"{float(sum(chances)):.{1 - rules.diceless}f} of {len(attempts)} should succeed",
        fields=(
            forms.ability_field(attempts[0].ability),
            forms.pursuit_field(deed.options.pursuit, (attempt.who for attempt in attempts)),
            forms.ladder_field(difficulty, rules),
        ),
        more=(forms.typed_difficulty(difficulty), *forms.party_push_fields(attempts)),
        charts=() if rules.diceless else (Chart("Chance of success", bars),),
        notes=needs,
    )


def _group_task(play: Game, deed: Act[GroupOptions]) -> Procedure[None]:
    results = []
    for attempt in _group_attempts(play, deed):
        results.append((yield from resolve(attempt)))
    successes, everyone = sum(r.task.success for r in results), tuple(r.attempt.who.id for r in results)
    play.tell(lambda: Line(f"{results[0].attempt.label}: {successes} of {len(results)} succeed.", everyone))
    for result in results:
        _tell(play, result)
    for result in results:
        yield from take_exploits(play, result.attempt.who, result.task.exploits, potency(play))


TASK = Action(
    key="task",
    label="Task",
    icon="rolling-dices",
    options=TaskOptions,
    card=_card,
    run=_task,
    chance=_chance,
    offered=is_person,
)
GROUP_TASK = Action(
    key="group_task",
    label="Task for everyone",
    icon="three-friends",
    options=GroupOptions,
    card=_group_card,
    run=_group_task,
    targets=(1, MOST_TARGETS),
    for_table=True,
)
