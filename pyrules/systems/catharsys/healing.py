"""First Aid, Medicine and rest."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pyrules.kit import (
    MOST_TARGETS,
    Action,
    Card,
    Condition,
    Deed,
    Line,
    Option,
    Part,
    Procedure,
    Select,
    at_once,
)
from pyrules.systems.catharsys import cards
from pyrules.systems.catharsys.attempts import Attempt, roll
from pyrules.systems.catharsys.rules import Rules
from pyrules.systems.catharsys.sheet import (
    MOST_HARM,
    SPOTS,
    UNCONSCIOUS,
    Character,
    Game,
    Level,
    Sheet,
    Spot,
    flesh_left,
    is_dead,
    wounds,
)
from pyrules.systems.catharsys.tasks import Task, own_attempt, task_card
from pyrules.systems.catharsys.vitality import restore

TREATED = Condition(key="treated")
"""Has had First Aid since the last fight began."""
TENDED = Condition(key="tended", label="Under medical care", icon="health-normal")


def mend(figure: Character, amount: int, rules: Rules, first: Spot | None = None) -> int:
    """Restore Flesh Wounds one at a time: in `first`, then wherever the fewest are left. Returns how many."""
    for mended in range(amount):
        hurt = [spot for spot in SPOTS if wounds(figure.sheet, spot)]
        if not hurt:
            return mended
        spot = min(hurt, key=lambda spot: (spot != first, flesh_left(figure.sheet, spot, rules)))
        figure.change(**{spot: wounds(figure.sheet, spot) - 1})
    return amount


def ease_trauma(figure: Character, amount: int) -> int:
    eased = min(amount, figure.sheet.trauma)
    figure.change(trauma=figure.sheet.trauma - eased)
    return eased


def location_field(label: str, location: Spot | None) -> Select:
    options = (Option(None, "The worst"), *(Option(spot, spot.title()) for spot in SPOTS))
    return Select(label, ("location",), location, options=options)


class Care(Struct, frozen=True, forbid_unknown_fields=True):
    difficulty: Level | None = None
    modifier: cards.Shift = 0
    vitality: Level = 0
    specialized: bool = False
    location: Spot | None = None


def _task(skill: str, care: Care, rules: Rules) -> Task:
    difficulty = rules.healing_difficulty if care.difficulty is None else care.difficulty
    return Task(skill, difficulty, care.modifier, care.vitality, care.specialized)


def _attempt(play: Game, deed: Deed[Sheet, Care], skill: str) -> Attempt:
    return own_attempt(play, deed.actor, _task(skill, deed.options, play.rules))


def _care_card(play: Game, deed: Deed[Sheet, Care], skill: str, note: str) -> Card:
    card, patient = task_card(play, _attempt(play, deed, skill), _task(skill, deed.options, play.rules)), deed.target
    return replace(
        card,
        title=f"{skill} for {patient.name}",
        chance_of=(deed.actor.id,),
        fields=card.fields[1:],
        notes=(note,),
        blocked=f"{patient.name} is dead." if is_dead(patient.sheet, play.rules) else "",
    )


def _first_aid_card(play: Game, deed: Deed[Sheet, Care]) -> Card:
    rules, patient = play.rules, deed.target
    note = f"Restores {rules.first_aid} Flesh Wounds, or {rules.first_aid_critical} on a critical success."
    card = _care_card(play, deed, "First Aid", note)
    warnings = list(card.warnings)
    if patient.condition(TREATED.key):
        warnings.append(f"{patient.name} has already had First Aid for this fight.")
    if play.in_fight() and (play.distance(deed.actor, patient) or 0) > 1:
        warnings.append(f"{patient.name} is not adjacent.")
    more = (*card.more, location_field("Treat first", deed.options.location))
    return replace(card, more=more, warnings=tuple(warnings))


def _first_aid(play: Game, deed: Deed[Sheet, Care]) -> Procedure[None]:
    rules, patient = play.rules, deed.target
    thrown = yield from roll(play, _attempt(play, deed, "First Aid"), "first-aid", "First Aid")
    play.tell(lambda: thrown.line("at First Aid"))
    patient.add(TREATED)
    if thrown.result.success:
        amount = rules.first_aid_critical if thrown.result.critical else rules.first_aid
        mended = mend(patient, amount, rules, deed.options.location)
        tell_recovery(play, patient, "is patched up", flesh=mended, wakes=not play.in_fight())


FIRST_AID: Action[Sheet, Rules, Care] = Action(
    key="first_aid",
    label="First Aid",
    icon="health-normal",
    options=Care,
    card=_first_aid_card,
    run=_first_aid,
    chance=lambda play, deed: _attempt(play, deed, "First Aid").chance(),
    targets=(1, 1),
    uses_action=True,
)


def _medicine_card(play: Game, deed: Deed[Sheet, Care]) -> Card:
    note = f"After a success, the next day's rest removes {play.rules.medicine_trauma} Trauma."
    return _care_card(play, deed, "Medicine", note)


def _medicine(play: Game, deed: Deed[Sheet, Care]) -> Procedure[None]:
    patient = deed.target
    thrown = yield from roll(play, _attempt(play, deed, "Medicine"), "medicine", "Medicine")
    play.tell(lambda: thrown.line("at Medicine"))
    if thrown.result.success:
        patient.add(TENDED)
        play.tell(lambda: Line(f"{patient.name} will mend with a day's rest.", (patient.id,), tone="good"))


MEDICINE: Action[Sheet, Rules, Care] = Action(
    key="medicine",
    label="Medicine",
    icon="doctor-face",
    options=Care,
    card=_medicine_card,
    run=_medicine,
    chance=lambda play, deed: _attempt(play, deed, "Medicine").chance(),
    targets=(1, 1),
    offered=lambda play, figure: not play.in_fight(),
)


def tell_recovery(
    play: Game, figure: Character, does: str, *, vitality: int = 0, flesh: int = 0, trauma: int = 0, wakes: bool
) -> None:
    """Log what came back, and bring the figure round if it `wakes`."""
    if wakes and figure.condition(UNCONSCIOUS.key) and not is_dead(figure.sheet, play.rules):
        figure.remove(UNCONSCIOUS.key)
        does += " and comes round"
    gains = {"Vitality": vitality, "Flesh Wound" + "s" * (flesh != 1): flesh, "Trauma": trauma}
    text = ", ".join(f"{amount} {kind}" for kind, amount in gains.items() if amount) or "nothing"
    play.tell(lambda: Line(f"{figure.name} {does}.", (figure.id,), (Part(f"Recovers {text}.", (figure.id,)),), "good"))


Length = Literal["short", "night", "day", "week"]
_NIGHTS: dict[Length, int] = {"short": 0, "night": 1, "day": 1, "week": 7}
_RESTS: dict[Length, str] = {"short": "a while", "night": "a night", "day": "a day and a night", "week": "a week"}


class Rest(Struct, frozen=True, forbid_unknown_fields=True):
    length: Length = "night"


def _rest_gives(length: Length, rules: Rules) -> str:
    gains = ["All Vitality"]
    if flesh := _NIGHTS[length] * rules.night_flesh:
        gains.append(f"{flesh} Flesh Wound{'s' * (flesh != 1)} in each location")
    if length == "week":
        gains.append(f"{rules.week_trauma} Trauma")
    if length in ("day", "week"):
        gains.append(f"{rules.medicine_trauma} Trauma for those under medical care")
    return ", ".join(gains)


def _rest_card(play: Game, deed: Deed[Sheet, Rest]) -> Card:
    options = tuple(Option(length, words.capitalize()) for length, words in _RESTS.items())
    return Card(
        title="Rest",
        button="Rest",
        fields=(Select("For", ("length",), deed.options.length, options=options, mark="House"),),
        notes=(f"{_rest_gives(deed.options.length, play.rules)}.",),
        warnings=("A fight is under way.",) if play.in_fight() else (),
    )


def _rest(play: Game, deed: Deed[Sheet, Rest]) -> Procedure[None]:
    rules, length = play.rules, deed.options.length
    for figure in deed.targets:
        if is_dead(figure.sheet, rules):
            play.tell(lambda: Line(f"{figure.name} is dead, and rest does not help.", (figure.id,)))  # noqa: B023
            continue
        flesh = {spot: min(wounds(figure.sheet, spot), _NIGHTS[length] * rules.night_flesh) for spot in SPOTS}
        figure.change(**{spot: wounds(figure.sheet, spot) - mended for spot, mended in flesh.items()})
        trauma = rules.week_trauma if length == "week" else 0
        if length in ("day", "week") and figure.condition(TENDED.key):
            figure.remove(TENDED.key)
            trauma += rules.medicine_trauma
        vitality, trauma = restore(figure, MOST_HARM), ease_trauma(figure, trauma)
        does = f"rests for {_RESTS[length]}"
        tell_recovery(play, figure, does, vitality=vitality, flesh=sum(flesh.values()), trauma=trauma, wakes=True)
    return at_once(None)


REST: Action[Sheet, Rules, Rest] = Action(
    key="rest",
    label="Rest",
    icon="campfire",
    options=Rest,
    card=_rest_card,
    run=_rest,
    targets=(1, MOST_TARGETS),
    for_table=True,
)
