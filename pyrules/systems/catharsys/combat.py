"""An attack, from its Difficulty to its damage."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pyrules.kit import Deed, Line, Modifier, Part, Procedure, Refusal
from pyrules.systems.catharsys.attempts import Attempt, Throw, attempt, roll
from pyrules.systems.catharsys.cards import Shift, other_term
from pyrules.systems.catharsys.defence import defend
from pyrules.systems.catharsys.dice import SIDES, damage_dice
from pyrules.systems.catharsys.odds import mean_dice, scoring_faces
from pyrules.systems.catharsys.rules import RULEBOOK
from pyrules.systems.catharsys.sheet import (
    MOST_METERS,
    Character,
    Game,
    Level,
    Sheet,
    Spot,
    Weapon,
    armor_at,
    flesh_left,
    skill_named,
    specialized_in,
    vitality,
)
from pyrules.systems.catharsys.weapons import BANDS, arsenal, band_at, counts_shots, is_empty, set_fired, weapon_at
from pyrules.systems.catharsys.wounds import roll_damage


class Aim(Struct, frozen=True, forbid_unknown_fields=True):
    """An attack's options. Those left at None follow from the sheet and the map."""

    weapon: int | None = None
    location: Spot = "torso"
    vitality: Level = 0
    specialized: bool | None = None
    cover: bool | None = None
    band: Literal["near", "medium", "far"] | None = None
    modifier: Shift = 0


class Strike(Struct, frozen=True):
    """An attack with every option settled."""

    attempt: Attempt
    target: Character
    place: int
    weapon: Weapon
    location: Spot
    specialized: bool
    covered: bool
    band: int
    in_reach: bool

    def mean_damage(self, location: Spot | None = None, armor: int | None = None) -> float:
        """Undefended and with no boost, at this location or another."""
        a, location = self.attempt, location or self.location
        difficulty = a.difficulty
        if location != self.location:
            others = sum([term.value for term in a.terms[1:]])  # The location's is the first term.
            difficulty = others + getattr(a.rules, f"{location}_difficulty")
        armor = armor_at(self.target.sheet, location) if armor is None else armor
        scoring = scoring_faces(self.weapon.penetration, armor)
        return mean_dice(a.action_value, difficulty, self.weapon.potential, a.rules) * len(scoring) / SIDES


def strike(play: Game, actor: Character, target: Character, aim: Aim) -> Strike:
    """The Difficulty is the hit location, plus inertia, range and cover."""
    if actor.id == target.id:
        raise Refusal("Choose someone else as the target.")
    rules = play.rules
    place = _sensible_weapon(play, actor, target) if aim.weapon is None else aim.weapon
    weapon = weapon_at(actor, place, rules)
    terms = [RULEBOOK.modifier(rules, f"{aim.location}_difficulty", label=aim.location.title())]
    if weapon.inertia:
        terms.append(Modifier("Inertia", weapon.inertia, "House", (actor.id,)))

    reached = band_at(play, weapon, play.distance(actor, target) or 0)
    band = BANDS.index(aim.band) if aim.band else len(BANDS) - 1 if reached is None else reached
    if weapon.ranged:
        ranges = RULEBOOK.modifier(rules, "range_difficulties", label=f"{BANDS[band].title()} range")
        terms.append(replace(ranges, value=rules.range_difficulties[band]))

    covered = play.cover(actor, target) != "none" if aim.cover is None else aim.cover
    if covered:
        terms.append(RULEBOOK.modifier(rules, "partial_cover"))
    terms += other_term(aim.modifier)

    skill = skill_named(actor.sheet, weapon.skill)
    specialized = specialized_in(skill, weapon.name) if aim.specialized is None else aim.specialized
    effort = attempt(play, actor, skill, terms, specialized=specialized, vitality=aim.vitality, in_combat=True)
    return Strike(effort, target, place, weapon, aim.location, specialized, covered, band, reached is not None)


def _sensible_weapon(play: Game, actor: Character, target: Character) -> int:
    """The hardest hitting of those that are loaded and reach. Armor is left out, so as not to give it away."""

    def worth(place: int) -> tuple[int, bool, float]:
        s = strike(play, actor, target, Aim(place))
        reach = MOST_METERS + 1 if s.in_reach else s.weapon.ranged * s.weapon.far
        return reach, not is_empty(s.weapon, play.rules), s.mean_damage(armor=0)

    return max(range(len(arsenal(actor.sheet, play.rules))), key=worth)


def attack(play: Game, deed: Deed[Sheet, Aim]) -> Procedure[None]:
    actor, target, rules = deed.actor, deed.target, play.rules
    s = strike(play, actor, target, deed.options)
    if counts_shots(s.weapon, rules):
        set_fired(actor, s.place, s.weapon.fired + 1)

    thrown = yield from roll(play, s.attempt, "attack", f"Attack: {s.weapon.name}", "a hit")
    hit = thrown.result
    if not hit.success:
        loses_action = hit.critical and rules.blunder_loses_action and play.in_fight(actor)
        if loses_action:
            play.give_up_action(actor)
        play.tell(lambda: _miss_line(s, thrown, loses_action))
        return

    count = damage_dice(s.weapon.potential, hit, rules)
    play.tell(lambda: _threat_line(s, thrown, count), until_next=True)
    defence = yield from defend(play, target, s.weapon, s.location, hit, _is_dangerous(s, count))
    stopped = defence is not None and defence[1].result.rank >= hit.rank
    play.tell(lambda: _hit_line(s, thrown, defence, stopped))
    if not stopped:
        yield from roll_damage(play, actor, target, s.weapon, count, s.location)


def _is_dangerous(s: Strike, count: int) -> bool:
    """Whether an average roll of the damage dice would cause Trauma, or take the last Vitality."""
    sheet = s.target.sheet
    room = vitality(sheet) - 1 if s.weapon.stunning else flesh_left(sheet, s.location, s.attempt.rules)
    return _likely_damage(s, count) > room


def _likely_damage(s: Strike, count: int) -> float:
    return count * len(scoring_faces(s.weapon.penetration, armor_at(s.target.sheet, s.location))) / SIDES


def _threat_line(s: Strike, thrown: Throw, count: int) -> Line:
    actor, target = s.attempt.figure, s.target
    about = (actor.id, target.id)
    likely = Part(f"{s.weapon.name}: {_likely_damage(s, count):.1f} damage on average.", about)
    return Line(f"{actor.name}'s attack on {target.name} is on target.", about, (*thrown.parts(), likely))


def _miss_line(s: Strike, thrown: Throw, loses_action: bool) -> Line:
    actor, target = s.attempt.figure, s.target
    how = " critically" * thrown.result.critical + ", and loses the next action" * loses_action
    tone: Literal["bad", "plain"] = "bad" if thrown.result.critical else "plain"
    return Line(f"{actor.name} misses {target.name}{how}.", (actor.id, target.id), thrown.parts(), tone)


def _hit_line(s: Strike, thrown: Throw, defence: tuple[str, Throw] | None, stopped: bool) -> Line:
    actor, target, critical = s.attempt.figure, s.target, thrown.result.critical
    about, parts = (actor.id, target.id), thrown.parts() + (defence[1].parts() if defence else ())
    if defence and stopped:
        verb = "dodges" if defence[0] == "dodge" else "parries"
        return Line(f"{target.name} {verb} {actor.name}'s attack.", about, parts)
    past = f", past a {defence[0]}" if defence else ""
    text = f"{actor.name} hits {target.name}{' critically' * critical} in the {s.location}{past}."
    return Line(text, about, parts, "critical" if critical else "good")
