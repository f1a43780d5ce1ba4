"""Something a figure or the GM can do: its card, its odds and its procedure."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pyrules.kit.cards import Card, percent
from pyrules.kit.figures import Figure, S
from pyrules.kit.play import Play, R
from pyrules.kit.prompts import Procedure
from pyrules.kit.refusal import Refusal
from pyrules.kit.widgets import Field, Intent, Number, Select, Toggle, Value
from pyrules.space.hexes import Hex

Opts = TypeVar("Opts", bound=Struct)

MOST_TARGETS = 100


class NoOptions(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Deed(Struct, Generic[S, Opts], frozen=True):
    """An intent with its figures found and its options checked."""

    doer: Figure[S] | None
    targets: tuple[Figure[S], ...]
    options: Opts
    aim: Hex | None = None

    @property
    def actor(self) -> Figure[S]:
        if self.doer is None:
            raise Refusal("Choose who acts.")
        return self.doer

    @property
    def target(self) -> Figure[S]:
        return self.targets[0]


class Action(Struct, Generic[S, R, Opts], frozen=True, kw_only=True):
    key: str
    label: str
    icon: str
    options: type[Opts]
    """A struct of plain values, each with a default. An option named "name.entry" goes into the dict `name`."""
    card: Callable[[Play[S, R], Deed[S, Opts]], Card]
    run: Callable[[Play[S, R], Deed[S, Opts]], Procedure[None]]
    chance: Callable[[Play[S, R], Deed[S, Opts]], Fraction | None] | None = None
    """The chance of success, from which each option's effect is shown. It is called once an option: keep it quick."""
    targets: tuple[int, int] = (0, 0)
    """The fewest and the most."""
    uses_action: bool = False
    """In a fight, it belongs in the actor's turn and uses up that turn's action."""
    for_table: bool = False
    """It has no actor, and is the GM's to use."""
    offered: Callable[[Play[S, R], Figure[S] | None], bool] | None = None
    """Whether to list it now, for that figure or for the table. Left out, it always is."""

    def deed(self, play: Play[S, R], intent: Intent) -> Deed[S, Opts]:
        fewest, most = self.targets
        if len(set(intent.targets)) < len(intent.targets):
            raise Refusal("The same target is named twice.")
        if len(intent.targets) < fewest:
            raise Refusal("Choose a target." if fewest == 1 else f"Choose at least {fewest} characters.")
        if len(intent.targets) > most:
            raise Refusal(f"{self.label} takes {f'at most {most}' if most else 'no'} target{'s' * (most != 1)}.")
        try:
            options = msgspec.convert(_nested(intent.options), self.options)
        except msgspec.ValidationError as error:
            raise Refusal(f"{self.label}: {error}.") from None
        actor = None if intent.actor is None else play[intent.actor]
        return Deed(actor, tuple(play[id] for id in intent.targets), options, intent.aim)

    def card_with_effects(self, play: Play[S, R], deed: Deed[S, Opts]) -> Card:
        """The card, with each option saying what it would do to the chance."""
        card, chance = self.card(play, deed), self.chance
        if chance is None or card.blocked or (now := chance(play, deed)) is None:
            return card

        def effect(field: Field, value: Value) -> str:
            name, dot, entry = str(field.path[0]).partition(".")
            changed = {name: getattr(deed.options, name) | {entry: value} if dot else value}
            try:
                then = chance(play, replace(deed, options=replace(deed.options, **changed)))
            except Refusal:
                return ""
            return "" if then is None or percent(then) == percent(now) else f"{percent(now)} to {percent(then)}"

        def inform(field: Field) -> Field:
            if isinstance(field, Select):
                return replace(field, options=tuple(replace(o, effect=effect(field, o.value)) for o in field.options))
            if isinstance(field, Toggle):
                return replace(field, effect=effect(field, not field.value))
            if isinstance(field, Number) and field.value < field.high:
                return replace(field, effect=effect(field, field.value + 1))
            return field

        return replace(card, fields=tuple(map(inform, card.fields)), more=tuple(map(inform, card.more)))


def _nested(options: dict[str, Value]) -> dict[str, Any]:
    nested: dict[str, Any] = {}
    for key, value in options.items():
        name, dot, entry = key.partition(".")
        others = nested.get(name)
        nested[name] = {**(others if isinstance(others, dict) else {}), entry: value} if dot else value
    return nested
