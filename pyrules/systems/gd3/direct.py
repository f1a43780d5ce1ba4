"""Damage and healing that the GM deals out, to one or to many."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from pyrules.kit import MOST_TARGETS, Action, Bar, Card, Chart, Field, Line, Number, Procedure, Refusal, Toggle, at_once
from pyrules.systems.gd3 import forms, odds
from pyrules.systems.gd3.character import harms
from pyrules.systems.gd3.extensions import scale
from pyrules.systems.gd3.fortune import fortune
from pyrules.systems.gd3.harm import MOST_DICE, heal, landing_odds, mark, suffer
from pyrules.systems.gd3.sheet import HARMS, SCALES, Act, Character, Game, Harm, Name, Scale, Strict, same


class HealOptions(Strict, frozen=True):
    amount: Annotated[int, Meta(ge=1, le=MOST_DICE)] = 3
    track: Name = "injury"
    """Fatigue, injury or the name of a further track."""


class DamageOptions(HealOptions, frozen=True):
    blockable: bool = True
    no_fall: bool = False
    scale: Scale = "standard"


def _harm(options: HealOptions) -> Harm | None:
    return next((harm for harm in HARMS if harm == options.track), None)


def _fields(targets: Sequence[Character], options: HealOptions) -> list[Field]:
    further = (track.name for who in targets for track in who.sheet.tracks)
    tracks = dict.fromkeys(("injury", "fatigue", *further, options.track))
    return [
        Number("Amount", ("amount",), options.amount, low=1, high=MOST_DICE),
        forms.choose("Track", ("track",), options.track, tracks),
    ]


def _move_track(play: Game, targets: Sequence[Character], name: str, by: int) -> None:
    bearers = [who for who in targets if any(same(track.name, name) for track in who.sheet.tracks)]
    if not bearers:
        raise Refusal(f"None of them has a track named {name}.")
    for who in bearers:
        tracks = (
            replace(t, marked=max(0, min(t.marked + by, t.threshold * len(t.penalties)))) if same(t.name, name) else t
            for t in who.sheet.tracks
        )
        who.change(tracks=tuple(tracks))
    names, ids = ", ".join(who.name for who in bearers), tuple(who.id for who in bearers)
    play.tell(lambda: Line(f"{name} {'rises' if by > 0 else 'falls'} by {abs(by)} for {names}.", ids))


def _dice(play: Game, who: Character, options: DamageOptions) -> int:
    steps = SCALES.index(options.scale) - scale.size(who, play.rules) if play.rules.scale else 0
    return scale.converted(options.amount, steps, play.rules)


def damage_chart(
    play: Game, harm: Harm, pools: Sequence[tuple[Character, odds.Ways]]
) -> tuple[tuple[Chart, ...], tuple[str, ...]]:
    """What each of several would suffer: a chart of the chance of being hurt, and a note of how much."""
    landings = [(who, landing_odds(who, ways, harm, play.rules)) for who, ways in pools]
    if play.rules.diceless:
        return (), tuple(f"{who.name} would take {max(landing)} {harm}." for who, landing in landings)
    bars = (
        Bar(f"{who.name} ({odds.mean(landing):.1f})", float(odds.chance(landing, bool)), "good")
        for who, landing in landings
    )
    return (Chart(f"Chance of {harm} (and its average)", tuple(bars)),), ()


def _damage_card(play: Game, deed: Act[DamageOptions]) -> Card:
    options, harm = deed.options, _harm(deed.options)
    fields, card = _fields(deed.targets, options), Card(title="Damage", button="Deal it")
    if harm:
        fields.append(Toggle("Protection can block it", ("blockable",), options.blockable))
    if harm and options.blockable:
        charts, notes = damage_chart(play, harm, [(who, {_dice(play, who, options): 1}) for who in deed.targets])
        more: list[Field] = [Toggle("Waive the fall", ("no_fall",), options.no_fall, hint="If a target is overwhelmed")]
        if play.rules.scale:
            more.append(forms.choose("Scale", ("scale",), options.scale, SCALES))
        card = replace(card, button=fortune(play.rules).button, charts=charts, notes=notes, more=tuple(more))
    return replace(card, fields=tuple(fields))


def _damage(play: Game, deed: Act[DamageOptions]) -> Procedure[None]:
    options, harm = deed.options, _harm(deed.options)
    if harm is None:
        _move_track(play, deed.targets, options.track, options.amount)
        return
    for who in deed.targets:
        if options.blockable or harm not in harms(who):
            yield from suffer(play, who, _dice(play, who, options), harm, falls=not options.no_fall)
        else:
            mark(play, who, harm, options.amount)


def _heal_card(play: Game, deed: Act[HealOptions]) -> Card:
    harm = _harm(deed.options)
    unhurt = harm and not any(getattr(who.sheet, harm) for who in deed.targets)
    fields = tuple(_fields(deed.targets, deed.options))
    return Card(title="Healing", button="Heal", fields=fields, blocked=f"There is no {harm} to heal." if unhurt else "")


def _heal(play: Game, deed: Act[HealOptions]) -> Procedure[None]:
    if harm := _harm(deed.options):
        for who in deed.targets:
            heal(play, who, harm, deed.options.amount)
    else:
        _move_track(play, deed.targets, deed.options.track, -deed.options.amount)
    return at_once(None)


DAMAGE = Action(
    key="damage",
    label="Damage",
    icon="bleeding-wound",
    options=DamageOptions,
    card=_damage_card,
    run=_damage,
    targets=(1, MOST_TARGETS),
    for_table=True,
)
HEAL = Action(
    key="heal",
    label="Heal",
    icon="health-normal",
    options=HealOptions,
    card=_heal_card,
    run=_heal,
    targets=(1, MOST_TARGETS),
    for_table=True,
)
