"""What the table shows before an attack."""

from fractions import Fraction

from pyrules.kit import Action, Card, Deed, Field, Option, Select, Toggle, amount_chart, percent
from pyrules.systems.catharsys import cards
from pyrules.systems.catharsys.combat import Aim, Strike, attack, strike
from pyrules.systems.catharsys.defence import can_defend, defences
from pyrules.systems.catharsys.odds import damage_odds
from pyrules.systems.catharsys.rules import Rules
from pyrules.systems.catharsys.sheet import SPOTS, Game, Sheet, armor_at
from pyrules.systems.catharsys.weapons import BANDS, arsenal, describe, is_empty


def _chance(play: Game, deed: Deed[Sheet, Aim]) -> Fraction | None:
    s = strike(play, deed.actor, deed.target, deed.options)
    return s.attempt.chance() if s.in_reach else None


def _card(play: Game, deed: Deed[Sheet, Aim]) -> Card:
    s, rules = strike(play, deed.actor, deed.target, deed.options), play.rules
    effort = s.attempt
    weapons = tuple(Option(i, w.name, describe(w, rules)) for i, w in enumerate(arsenal(deed.actor.sheet, rules)))
    fields: list[Field] = [
        Select("Weapon", ("weapon",), s.place, options=weapons),
        Select("Aim at", ("location",), s.location, options=tuple(Option(spot, spot.title()) for spot in SPOTS)),
        *cards.vitality_fields(effort),
    ]
    more: list[Field] = [
        *cards.specialization_fields(effort.skill, s.specialized),
        Toggle("Partial cover", ("cover",), s.covered, mark="House"),
        cards.modifier_field(deed.options.modifier),
    ]
    if s.weapon.ranged:
        bands = Select("Range", ("band",), BANDS[s.band], options=tuple(Option(band, band.title()) for band in BANDS))
        (fields if play.distance(deed.actor, deed.target) is None else more).append(bands)
    landed = damage_odds(
        action_value=effort.action_value,
        difficulty=effort.difficulty,
        potential=s.weapon.potential,
        penetration=s.weapon.penetration,
        armor=armor_at(deed.target.sheet, s.location),
        rules=rules,
    )
    by_location = ", ".join(f"{spot} {s.mean_damage(spot):.1f}" for spot in SPOTS)
    return Card(
        title=f"Attack: {s.weapon.name}",
        headline=f"{percent(effort.chance())} to hit",
        chance_of=(deed.actor.id,),
        fields=tuple(fields),
        more=tuple(more),
        sums=cards.sums(effort),
        charts=(cards.window(effort), amount_chart("Stunning damage" if s.weapon.stunning else "Damage", landed)),
        notes=(*_defence_notes(play, s), f"Average damage: {by_location}."),
        warnings=(*_warnings(play, s), *cards.hopeless_warnings(effort)),
    )


def _defence_notes(play: Game, s: Strike) -> list[str]:
    if not can_defend(play, s.target):
        return []
    hits = [(hit.to_match, chance) for hit, chance in s.attempt.odds().items() if hit.success]
    past = {
        name: sum((chance * (1 - way.chance(0, beat)) for beat, chance in hits), Fraction())
        for name, way in defences(play, s.target, s.weapon).items()
    }
    ways = [f"{percent(chance)} past a {name}" for name, chance in past.items() if chance < s.attempt.chance()]
    return [f"If {s.target.name} defends: {', '.join(ways)}."] if ways else []


def _warnings(play: Game, s: Strike) -> list[str]:
    warnings = []
    if not s.in_reach:
        reach = f"past far range ({s.weapon.far} m)" if s.weapon.ranged else "not adjacent"
        warnings.append(f"{s.weapon.name} does not reach: {s.target.name} is {reach}.")
    if play.cover(s.attempt.figure, s.target) == "full":
        warnings.append(f"There is no clear line to {s.target.name}.")
    if is_empty(s.weapon, play.rules):
        warnings.append(f"{s.weapon.name} is empty: reload it first.")
    return warnings


ATTACK: Action[Sheet, Rules, Aim] = Action(
    key="attack",
    label="Attack",
    icon="crossed-swords",
    options=Aim,
    card=_card,
    run=attack,
    chance=_chance,
    targets=(1, 1),
    uses_action=True,
)
