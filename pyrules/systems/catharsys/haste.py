"""Vitality spent on initiative, for one round only."""

from msgspec import Struct

from pyrules.kit import Action, Card, Deed, Line, Modifier, Number, Part, Procedure, Refusal, Sum, Toggle, at_once
from pyrules.systems.catharsys.rules import Rules
from pyrules.systems.catharsys.sheet import Character, Game, Level, Sheet, initiative, is_out
from pyrules.systems.catharsys.vitality import spare, spend


class Haste(Struct, frozen=True, forbid_unknown_fields=True):
    vitality: Level = 1
    next_round: bool = False


def _too_late(play: Game, figure: Character) -> bool:
    """Whether this round's turn is over or in use, so that only the next round's can come sooner."""
    combatant = play.combatant(figure)
    if combatant is None:
        raise Refusal(f"{figure.name} is not in a fight.")
    return combatant.done or combatant.delayed or (combatant.begun and (combatant.acted or play.moved(figure) > 0))


def _card(play: Game, deed: Deed[Sheet, Haste]) -> Card:
    actor, amount = deed.actor, deed.options.vitality
    late = _too_late(play, actor)
    later = late or deed.options.next_round
    combatant = play.combatant(actor)
    assert combatant
    base = initiative(actor.sheet) if combatant.score is None else combatant.score
    before = combatant.next_bonus if later else combatant.bonus
    now, most = base + before, spare(actor, play.rules)
    terms = (Modifier("Agility + Quickness", base, of=(actor.id,)), Modifier("Vitality", before + amount))
    return Card(
        title="Act sooner " + ("next round" if later else "this round"),
        button="Spend",
        headline=f"Initiative {now} to {now + amount}",
        fields=(
            Number("Vitality", ("vitality",), amount, 1, max(1, most), "Each adds 1, for that round only."),
            *([] if late else [Toggle("For the next round", ("next_round",), later)]),
        ),
        sums=(Sum("Initiative", now + amount, terms),),
        blocked="" if 0 < amount <= most else f"{actor.name} has {most} Vitality to spend.",
    )


def _hasten(play: Game, deed: Deed[Sheet, Haste]) -> Procedure[None]:
    actor, amount = deed.actor, deed.options.vitality
    later = _too_late(play, actor) or deed.options.next_round
    combatant = play.combatant(actor)
    assert combatant
    spend(play, actor, amount)
    if later:
        combatant.next_bonus += amount
    else:
        combatant.bonus += amount
    text = f"{actor.name} will act sooner {'next' if later else 'this'} round."
    play.tell(lambda: Line(text, (actor.id,), (Part(f"{amount} Vitality on initiative.", (actor.id,)),)))
    return at_once(None)


def _offered(play: Game, figure: Character | None) -> bool:
    return bool(figure and play.combatant(figure) and spare(figure, play.rules) and not is_out(figure, play.rules))


HASTEN: Action[Sheet, Rules, Haste] = Action(
    key="hasten", label="Act sooner", icon="sprint", options=Haste, card=_card, run=_hasten, offered=_offered
)
