"""The character sheet, as widgets."""

import msgspec

from pyrules.kit import (
    Body,
    Intent,
    Items,
    Location,
    Number,
    Option,
    Pool,
    Rating,
    Row,
    Section,
    Select,
    Stat,
    Stock,
    Text,
    Toggle,
    Track,
    Widget,
)
from pyrules.systems.catharsys import sheet as values
from pyrules.systems.catharsys.cards import skill_field
from pyrules.systems.catharsys.catalogue import gear
from pyrules.systems.catharsys.dice import SIDES
from pyrules.systems.catharsys.rules import Rules
from pyrules.systems.catharsys.sheet import ATTRIBUTES, HIGHEST, Armor, Attribute, Character, Sheet, Skill, Spot, Weapon
from pyrules.systems.catharsys.weapons import counts_shots, describe

_USUAL_TOP = 10
_HEAD_DOWN: tuple[Spot, ...] = ("head", "torso", "legs")
_RULED_SKILLS = {"quickness": "initiative", "stamina": "Vitality", "toughness": "Flesh Wounds", "dodge": "dodging"}


def sections(figure: Character, rules: Rules) -> list[Section]:
    sheet = figure.sheet
    return [
        *(Section(attribute.title(), _attribute(figure, attribute), "Skills") for attribute in ATTRIBUTES),
        Section("Health", _health(figure, rules), "Combat"),
        Section("In a fight", _fighting(sheet, rules), "Combat"),
        Section("Weapons", (_weapons(figure, rules),), "Gear"),
        Section("Armor", (_armor(sheet),), "Gear"),
    ]


def _health(figure: Character, rules: Rules) -> tuple[Widget, ...]:
    sheet, (left, whole) = figure.sheet, values.health(figure, rules)
    locations = tuple(
        Location(
            spot.title(),
            spot,
            (spot,),
            values.wounds(sheet, spot),
            values.flesh(sheet, spot, rules),
            f"Armor {values.armor_at(sheet, spot)}",
        )
        for spot in _HEAD_DOWN
    )
    grades = (*(f"+{n * rules.trauma_penalty}" for n in range(1, values.most_trauma(sheet, rules) + 1)), "Dead")
    return (
        Pool("Vitality", ("vitality_spent",), sheet.vitality_spent, values.full_vitality(sheet), "Body + Stamina"),
        Body("Flesh Wounds", locations),
        Track("Trauma", ("trauma",), sheet.trauma, 1, grades, "Adds to every Difficulty"),
        Stat("On the token", f"{left}/{whole}", "Flesh Wounds and Trauma left; none while out"),
    )


def _fighting(sheet: Sheet, rules: Rules) -> tuple[Widget, ...]:
    move = values.move(sheet, rules)
    return (
        Stat("Initiative", str(values.initiative(sheet)), "Agility + Quickness"),
        Stat("Move", str(move), "Spaces", "House"),
        Stat("Run", str(move * rules.run_multiplier), "Takes the action", "House"),
        Toggle("Offer a dodge or parry", ("defends",), sheet.defends, "Off, hits land without a question."),
    )


def _attribute(figure: Character, attribute: Attribute) -> tuple[Widget, ...]:
    value, name = getattr(figure.sheet, attribute), attribute.title()
    warning = "" if 1 <= value <= _USUAL_TOP else f"Attributes usually run from 1 to {_USUAL_TOP}."
    skills = figure.sheet.skills
    rows = tuple(_skill(figure, place, skill) for place, skill in enumerate(skills) if skill.attribute == attribute)
    missing = tuple(
        _stock(skill.name, skill)
        for skill in values.starter_skills()
        if skill.attribute == attribute and not values.has_skill(figure.sheet, skill.name)
    )
    return (
        Rating(name, (attribute,), value, _USUAL_TOP, warning=warning, roll=_roll(figure, name)),
        Items(f"{name} skills", ("skills",), rows, _stock("Skill", Skill(attribute=attribute)), missing),
    )


def _skill(figure: Character, place: int, skill: Skill) -> Row:
    path = ("skills", place)
    warning = f"Skills usually run from 0 to {_USUAL_TOP}." if skill.rating > _USUAL_TOP else ""
    if any(values.plain(earlier.name) == values.plain(skill.name) for earlier in figure.sheet.skills[:place]):
        warning = "Another skill has this name, and is the one that counts."
    use = _RULED_SKILLS.get(values.plain(skill.name))
    attributes = tuple(Option(attribute, attribute.title()) for attribute in ATTRIBUTES)
    return Row(
        path,
        skill.name,
        ", ".join(filter(None, [f"AV {values.action_value(figure.sheet, skill)}", skill.specializations.strip()])),
        Rating(skill.name, (*path, "rating"), skill.rating, _USUAL_TOP, warning=warning),
        (
            Text("Specializations", (*path, "specializations"), skill.specializations, "Separated by commas"),
            Text("Name", (*path, "name"), skill.name, f"The rules find it by this name, for {use}." if use else ""),
            Select("Attribute", (*path, "attribute"), skill.attribute, attributes),
        ),
        _roll(figure, skill.name),
    )


def _weapons(figure: Character, rules: Rules) -> Items:
    rows = tuple(
        Row(
            ("weapons", place),
            weapon.name,
            describe(weapon, rules),
            details=_weapon_details(figure.sheet, place, weapon, rules),
            roll=Intent("attack", figure.id, options={"weapon": place}),
        )
        for place, weapon in enumerate(figure.sheet.weapons)
    )
    catalogue = tuple(_stock(weapon.name, weapon, describe(weapon, rules)) for weapon in gear().weapons)
    return Items("Weapons", ("weapons",), rows, _stock("Weapon", Weapon()), catalogue)


def _weapon_details(sheet: Sheet, place: int, weapon: Weapon, rules: Rules) -> tuple[Widget, ...]:
    path = ("weapons", place)

    def number(label: str, key: str, high: int, hint: str = "", warning: str = "") -> Number:
        return Number(label, (*path, key), getattr(weapon, key), 0, high, hint, warning)

    heavy = f"Inertia usually runs from 0 to {rules.highest_inertia}." if weapon.inertia > rules.highest_inertia else ""
    widgets: list[Widget] = [
        Text("Name", (*path, "name"), weapon.name),
        msgspec.structs.replace(skill_field(weapon.skill, [sheet]), path=(*path, "skill")),
        number("Damage potential", "potential", HIGHEST, "Dice rolled"),
        number("Penetration", "penetration", SIDES, "The highest face that scores"),
        number("Inertia", "inertia", HIGHEST, "Added to the Difficulty", heavy),
        Toggle("Stunning", (*path, "stunning"), weapon.stunning, "Takes its damage from Vitality"),
        Toggle("Ranged", (*path, "ranged"), weapon.ranged),
    ]
    if weapon.ranged:
        # A warning, not a refusal: lengthening all three, nearest first, passes through such a state.
        disorder = "" if weapon.near <= weapon.medium <= weapon.far else "Near, medium and far should rise."
        widgets += [
            number("Near, in meters", "near", values.MOST_METERS),
            number("Medium, in meters", "medium", values.MOST_METERS, warning=disorder),
            number("Far, in meters", "far", values.MOST_METERS),
        ]
        if rules.ammunition:
            widgets.append(number("Magazine", "magazine", values.MOST_HARM, "0 never runs out"))
    if counts_shots(weapon, rules):
        widgets.append(Pool("Shots", (*path, "fired"), weapon.fired, weapon.magazine))
    return tuple(widgets)


def _armor(sheet: Sheet) -> Items:
    rows = tuple(
        Row(
            ("armor", place),
            piece.name,
            _covers(piece),
            Toggle("Worn", ("armor", place, "worn"), piece.worn),
            (
                Text("Name", ("armor", place, "name"), piece.name),
                *(Number(spot.title(), ("armor", place, spot), getattr(piece, spot), 0, SIDES) for spot in _HEAD_DOWN),
            ),
        )
        for place, piece in enumerate(sheet.armor)
    )
    catalogue = tuple(_stock(piece.name, piece, _covers(piece)) for piece in gear().armor)
    return Items("Armor", ("armor",), rows, _stock("Armor", Armor()), catalogue)


def _covers(piece: Armor) -> str:
    return ", ".join(f"{spot} {getattr(piece, spot)}" for spot in _HEAD_DOWN if getattr(piece, spot))


def _stock(label: str, item: Skill | Weapon | Armor, summary: str = "") -> Stock:
    return Stock(label, msgspec.to_builtins(item), summary)


def _roll(figure: Character, skill: str) -> Intent:
    return Intent("task", figure.id, options={"skill": skill})
