"""From an intent to its procedure, the same at the table and in a simulation."""

from typing import Any

from pyrules.kit.actions import Action
from pyrules.kit.figures import S
from pyrules.kit.play import Play, R
from pyrules.kit.prompts import Procedure
from pyrules.kit.refusal import Refusal
from pyrules.kit.system import System
from pyrules.kit.turns import reconsider_turn
from pyrules.kit.widgets import Intent


def action_named(system: System[S, R], key: str) -> Action[S, R, Any]:
    for action in system.actions:
        if action.key == key:
            return action
    raise Refusal(f"{system.name} has no action named {key!r}.")


def perform(system: System[S, R], play: Play[S, R], intent: Intent) -> Procedure[None]:
    """Carry out an intent, whatever its card warns of."""
    action = action_named(system, intent.action)
    deed = action.deed(play, intent)
    if action.uses_action and (combatant := play.combatant(deed.actor)):
        combatant.acted = True
    before = _bonuses(play)
    yield from action.run(play, deed)
    if _bonuses(play) != before:
        yield from reconsider_turn(system, play)


def _bonuses(play: Play[S, R]) -> list[int]:
    return [combatant.bonus for combatant in play.fight.combatants.values()] if play.fight else []
