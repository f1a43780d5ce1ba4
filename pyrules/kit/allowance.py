"""What a figure may still do in its turn, and what to warn of when it does more."""

from pyrules.kit.fight import Combatant
from pyrules.kit.figures import Figure, S
from pyrules.kit.play import R
from pyrules.kit.staging import StagedPlay
from pyrules.kit.system import Pace, System, Turns


def has_last_blow(turns: Turns, combatant: Combatant) -> bool:
    """Whether someone who is out of action fell during a shared turn, and still has that turn's action."""
    return turns.felled_still_act and combatant.begun and not (combatant.alone or combatant.done or combatant.acted)


def out_warnings(system: System[S, R], play: StagedPlay[S, R], figure: Figure[S]) -> list[str]:
    combatant = play.combatant(figure)
    if not system.is_out(figure, play.rules) or (combatant and has_last_blow(system.turns(play.rules), combatant)):
        return []
    return [f"{figure.name} is out of action."]


def turn_warnings(system: System[S, R], play: StagedPlay[S, R], figure: Figure[S], *, acting: bool) -> list[str]:
    """Why this figure should not move, or use an action, just now."""
    fight, combatant = play.fight, play.combatant(figure)
    warnings = out_warnings(system, play, figure)
    if combatant is None:
        if fight and (crew := [r.id for r in play.riders(figure)]) and not set(crew) & set(fight.active):
            warnings.append(f"It is not the turn of anyone aboard {figure.name}.")
    elif not play.has_turn(figure):
        warnings.append(f"It is not {figure.name}'s turn.")
    elif acting and combatant.acted:
        warnings.append(f"{figure.name} has used or given up this turn's action.")
    return warnings


def movement_left(system: System[S, R], play: StagedPlay[S, R], figure: Figure[S]) -> Pace:
    """The hexes that a figure can still go this round: keeping its action, and at the most."""
    pace, moved = system.pace(figure, play.rules).in_hexes(play.space_size()), play.moved(figure)
    # Once under way, a run has already taken the action.
    can_run = not play.has_acted(figure) or moved > pace.walk
    return Pace(max(0, pace.walk - moved), max(0, (pace.run if can_run else pace.walk) - moved))


def spend_movement(system: System[S, R], play: StagedPlay[S, R], figure: Figure[S], hexes: int) -> None:
    """Going past the walk takes the action."""
    if (combatant := play.combatant(figure)) and hexes > movement_left(system, play, figure).walk:
        combatant.acted = True
    play.spend_move(figure, hexes)
