"""A character, and the values that follow from the sheet."""

from functools import cache, lru_cache
from typing import Annotated, Literal, TypeAlias, get_args

import msgspec
from msgspec import Meta, Struct, field

from pyrules.kit import Condition, Figure, Play
from pyrules.systems.catharsys.dice import divide_up
from pyrules.systems.catharsys.rules import Rules, data

Attribute = Literal["agility", "body", "charisma", "intelligence", "psyche"]
Spot = Literal["head", "torso", "legs"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
SPOTS: tuple[Spot, ...] = ("torso", "legs", "head")

HIGHEST = 30
MOST_HARM = 999
MOST_METERS = 9999
Name = Annotated[str, Meta(min_length=1, max_length=80)]
Level = Annotated[int, Meta(ge=0, le=HIGHEST)]
Face = Annotated[int, Meta(ge=0, le=10)]
Count = Annotated[int, Meta(ge=0, le=MOST_HARM)]
Meters = Annotated[int, Meta(ge=0, le=MOST_METERS)]

UNCONSCIOUS = Condition(key="unconscious", label="Unconscious", icon="knocked-out-stars")
HINDERED = Condition(key="hindered", label="Hindered", icon="manacles")


class Skill(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    name: Name = "New skill"
    attribute: Attribute = "intelligence"
    rating: Level = 0
    specializations: Annotated[str, Meta(max_length=200)] = ""
    """Separated by commas."""


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name = "New weapon"
    skill: Name = "Melee"
    potential: Level = 4
    penetration: Face = 6
    inertia: Level = 0
    stunning: bool = False
    ranged: bool = False
    near: Meters = 10
    medium: Meters = 20
    far: Meters = 30
    magazine: Count = 0
    """0 never runs out."""
    fired: Count = 0

    @property
    def damage(self) -> str:
        return f"{self.potential}({self.penetration})" + " stunning" * self.stunning


class Armor(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name = "New armor"
    head: Face = 0
    torso: Face = 1
    legs: Face = 0
    worn: bool = True


@cache
def starter_skills() -> tuple[Skill, ...]:
    names = msgspec.toml.decode(data("skills.toml"), type=dict[Attribute, list[str]])
    return tuple(Skill(name, attribute) for attribute, some in names.items() for name in some)


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    agility: Level = 5
    body: Level = 5
    charisma: Level = 5
    intelligence: Level = 5
    psyche: Level = 5
    skills: Annotated[tuple[Skill, ...], Meta(max_length=100)] = field(default_factory=starter_skills)
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=30)] = ()
    armor: Annotated[tuple[Armor, ...], Meta(max_length=30)] = ()
    defends: bool = True
    """Whether to offer a dodge or a parry when hit."""
    vitality_spent: Count = 0
    head: Count = 0
    torso: Count = 0
    legs: Count = 0
    """The Flesh Wounds taken in each location."""
    trauma: Count = 0


Character: TypeAlias = Figure[Sheet]
Game: TypeAlias = Play[Sheet, Rules]


def plain(name: str) -> str:
    """A name as it is compared: letter case and stray spaces aside."""
    return " ".join(name.casefold().split())


@lru_cache(maxsize=2048)
def _find(skills: tuple[Skill, ...], name: str) -> Skill | None:
    return next((skill for skill in skills if plain(skill.name) == plain(name)), None)


def skill_named(sheet: Sheet, name: str, like: Sheet | None = None) -> Skill:
    """A skill that is not on the sheet is rated 0, under the attribute it has on the sheet `like`, or by default.

    An attribute's own name gives that attribute with no skill.
    """
    if skill := _find(sheet.skills, name):
        return skill
    if known := (like and _find(like.skills, name)) or _find(starter_skills(), name):
        return Skill(known.name, known.attribute)
    return Skill(name, next((attribute for attribute in ATTRIBUTES if attribute == plain(name)), "agility"))


def has_skill(sheet: Sheet, name: str) -> bool:
    return _find(sheet.skills, name) is not None


def action_value(sheet: Sheet, skill: Skill) -> int:
    attribute: int = getattr(sheet, skill.attribute)
    return attribute + skill.rating


@lru_cache(maxsize=512)
def specialized_in(skill: Skill, weapon: str) -> bool:
    """Whether a specialization names the weapon, as "Rifles" does a hunting rifle."""
    words = f" {plain(weapon)} "
    names = filter(None, map(plain, skill.specializations.split(",")))
    return any(f" {form} " in words for name in names for form in (name, name.removesuffix("s")))


def full_vitality(sheet: Sheet) -> int:
    return sheet.body + skill_named(sheet, "Stamina").rating


def vitality(sheet: Sheet) -> int:
    return max(0, full_vitality(sheet) - sheet.vitality_spent)


def initiative(sheet: Sheet) -> int:
    return sheet.agility + skill_named(sheet, "Quickness").rating


def move(sheet: Sheet, rules: Rules) -> int:
    return divide_up(sheet.agility, rules.move_divisor)


def flesh(sheet: Sheet, spot: Spot, rules: Rules) -> int:
    """The Flesh Wounds that a location holds."""
    return divide_up(sheet.body + skill_named(sheet, "Toughness").rating, getattr(rules, f"{spot}_divisor"))


def wounds(sheet: Sheet, spot: Spot) -> int:
    taken: int = getattr(sheet, spot)
    return taken


def flesh_left(sheet: Sheet, spot: Spot, rules: Rules) -> int:
    return max(0, flesh(sheet, spot, rules) - wounds(sheet, spot))


def armor_at(sheet: Sheet, spot: Spot) -> int:
    """Layers do not add up: the best one counts."""
    return max([getattr(piece, spot) for piece in sheet.armor if piece.worn], default=0)


def most_trauma(sheet: Sheet, rules: Rules) -> int:
    """One more than this is death."""
    return max(0, sheet.body + rules.death_margin)


def is_dead(sheet: Sheet, rules: Rules) -> bool:
    return sheet.trauma > 0 and sheet.trauma > most_trauma(sheet, rules)


def is_out(figure: Character, rules: Rules) -> bool:
    sheet = figure.sheet
    exhausted = sheet.vitality_spent >= sheet.body and not vitality(sheet)
    return exhausted or figure.condition(UNCONSCIOUS.key) is not None or is_dead(sheet, rules)


def health(figure: Character, rules: Rules) -> tuple[int, int]:
    """For a token's bar, not a rule: the Flesh Wounds and Trauma left before death (none while out), and in all."""
    sheet, lethal = figure.sheet, most_trauma(figure.sheet, rules) + 1
    left = sum(flesh_left(sheet, spot, rules) for spot in SPOTS) + lethal - sheet.trauma
    return 0 if is_out(figure, rules) else left, sum(flesh(sheet, spot, rules) for spot in SPOTS) + lethal
