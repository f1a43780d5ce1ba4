"""Damage and healing that the GM deals out, to any number at once."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from pyrules.kit import (
    MOST_TARGETS,
    Action,
    Card,
    Deed,
    Field,
    Line,
    Number,
    Option,
    Procedure,
    Select,
    Toggle,
    amount_chart,
    at_once,
)
from pyrules.systems.catharsys.dice import SIDES
from pyrules.systems.catharsys.healing import ease_trauma, location_field, mend, tell_recovery
from pyrules.systems.catharsys.odds import gather, pool_odds
from pyrules.systems.catharsys.rules import Rules
from pyrules.systems.catharsys.sheet import HIGHEST, SPOTS, Face, Game, Sheet, Spot, Weapon, armor_at
from pyrules.systems.catharsys.vitality import restore
from pyrules.systems.catharsys.wounds import roll_damage, stun, suffer_trauma, wound

Amount = Annotated[int, Meta(ge=1, le=HIGHEST)]
Kind = Literal["flesh", "vitality", "trauma"]
_KINDS = (Option("flesh", "Flesh Wounds"), Option("vitality", "Vitality"), Option("trauma", "Trauma"))
_SPOTS = tuple(Option(spot, spot.title()) for spot in SPOTS)


class Blast(Struct, frozen=True, forbid_unknown_fields=True):
    potential: Amount = 6
    penetration: Face = 6
    location: Spot = "torso"
    stunning: bool = False


def _blast_card(play: Game, deed: Deed[Sheet, Blast]) -> Card:
    blast = deed.options
    landed = gather(
        (amount, chance / len(deed.targets))
        for target in deed.targets
        for amount, chance in pool_odds(
            blast.potential, blast.penetration, armor_at(target.sheet, blast.location)
        ).items()
    )
    return Card(
        title="Roll damage",
        fields=(
            Number(
                "Damage potential", ("potential",), blast.potential, low=1, high=HIGHEST, hint="Rolled for each target."
            ),
            Number("Penetration", ("penetration",), blast.penetration, low=0, high=SIDES),
            Select("Location", ("location",), blast.location, options=_SPOTS),
            Toggle("Stunning", ("stunning",), blast.stunning),
        ),
        charts=(amount_chart("Damage to a target, past armor", landed),),
    )


def _blast(play: Game, deed: Deed[Sheet, Blast]) -> Procedure[None]:
    blast = deed.options
    hazard = Weapon(penetration=blast.penetration, stunning=blast.stunning)
    for target in deed.targets:
        yield from roll_damage(play, target, target, hazard, blast.potential, blast.location)


BLAST: Action[Sheet, Rules, Blast] = Action(
    key="blast",
    label="Roll damage",
    icon="grenade",
    options=Blast,
    card=_blast_card,
    run=_blast,
    targets=(1, MOST_TARGETS),
    for_table=True,
)


class Harm(Struct, frozen=True, forbid_unknown_fields=True):
    amount: Amount = 1
    kind: Kind = "flesh"
    location: Spot = "torso"


def _amount_fields(amount: int, kind: Kind) -> tuple[Field, ...]:
    return Number("Amount", ("amount",), amount, low=1, high=HIGHEST), Select("Kind", ("kind",), kind, options=_KINDS)


def _harm_card(play: Game, deed: Deed[Sheet, Harm]) -> Card:
    harm = deed.options
    where = [Select("Location", ("location",), harm.location, options=_SPOTS)] if harm.kind == "flesh" else []
    return Card(
        title="Direct damage",
        button="Apply",
        fields=(*_amount_fields(harm.amount, harm.kind), *where),
        notes=("Armor does not count. Trauma forces the roll to stay conscious.",),
    )


def _harm(play: Game, deed: Deed[Sheet, Harm]) -> Procedure[None]:
    harm = deed.options
    for target in deed.targets:
        if harm.kind == "flesh":
            yield from wound(play, target, harm.amount, harm.location)
        elif harm.kind == "vitality":
            stun(play, target, harm.amount)
        else:
            play.tell(lambda: Line(f"{target.name} takes {harm.amount} Trauma.", (target.id,), tone="bad"))  # noqa: B023
            yield from suffer_trauma(play, target, harm.amount)


HARM: Action[Sheet, Rules, Harm] = Action(
    key="harm",
    label="Direct damage",
    icon="bleeding-wound",
    options=Harm,
    card=_harm_card,
    run=_harm,
    targets=(1, MOST_TARGETS),
    for_table=True,
)


class Heal(Struct, frozen=True, forbid_unknown_fields=True):
    amount: Amount = 1
    kind: Kind = "flesh"
    location: Spot | None = None
    wake: bool = True


def _heal_card(play: Game, deed: Deed[Sheet, Heal]) -> Card:
    heal = deed.options
    where = [location_field("Heal first", heal.location)] if heal.kind == "flesh" else []
    wake = Toggle("Bring the unconscious round", ("wake",), heal.wake)
    return Card(title="Heal", button="Apply", fields=(*_amount_fields(heal.amount, heal.kind), *where, wake))


def _heal(play: Game, deed: Deed[Sheet, Heal]) -> Procedure[None]:
    heal = deed.options
    for target in deed.targets:
        flesh = mend(target, heal.amount, play.rules, heal.location) if heal.kind == "flesh" else 0
        vitality = restore(target, heal.amount) if heal.kind == "vitality" else 0
        trauma = ease_trauma(target, heal.amount) if heal.kind == "trauma" else 0
        tell_recovery(play, target, "is healed", vitality=vitality, flesh=flesh, trauma=trauma, wakes=heal.wake)
    return at_once(None)


HEAL: Action[Sheet, Rules, Heal] = Action(
    key="heal",
    label="Heal",
    icon="health-normal",
    options=Heal,
    card=_heal_card,
    run=_heal,
    targets=(1, MOST_TARGETS),
    for_table=True,
)
