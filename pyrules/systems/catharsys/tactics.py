"""How a character fights in a forecast."""

from collections.abc import Iterator

from pyrules.kit import Approach, Intent
from pyrules.systems.catharsys.attempts import ADVISED_BOOST
from pyrules.systems.catharsys.combat import Aim, Strike, strike
from pyrules.systems.catharsys.defence import ADVISED_CHANCE
from pyrules.systems.catharsys.sheet import SPOTS, Character, Game, is_out, move
from pyrules.systems.catharsys.vitality import spare
from pyrules.systems.catharsys.weapons import arsenal, band_ends, is_empty

NOTE = (
    "Everyone goes for the nearest enemy, the most hurt among equals, with the weapon and at the location that do the "
    "most damage on average. They walk to near range, run when they have no attack, and reload when empty. "
    f"They spend up to {ADVISED_BOOST} Vitality to save a roll, and any amount to stay conscious. They dodge or parry "
    f"a hit that is likely to cause Trauma, given a chance of {ADVISED_CHANCE:.0%} or more. Nobody seeks cover, opens "
    "doors, spends Vitality on initiative, gives First Aid, flees or surrenders."
)


def tactics(play: Game, figure: Character) -> Iterator[Approach | Intent]:
    target = _nearest_enemy(play, figure)
    if target is None:
        return
    weapons = arsenal(figure.sheet, play.rules)
    # A weapon's worth once in position: what it can do from here is looked at after the move.
    ideal = [strike(play, figure, target, Aim(place, cover=False, band="near")) for place in range(len(weapons))]
    ideal.sort(key=Strike.mean_damage, reverse=True)
    distance, walk = play.distance(figure, target) or 0, move(figure.sheet, play.rules) // play.stage.space_size()
    favourite = next((s for s in ideal if distance - walk <= band_ends(play, s.weapon)[0]), ideal[0])
    if favourite.mean_damage() * 2 < ideal[0].mean_damage():
        favourite = ideal[0]
    near = max(1, band_ends(play, favourite.weapon)[0])
    yield Approach(target.id, near)

    combatant = play.combatant(figure)
    if combatant and combatant.acted:
        return
    best = _best_attack(play, figure, target, ideal)
    if is_empty(favourite.weapon, play.rules) and (not best or best[0] * 2 < favourite.mean_damage()):
        yield Intent("reload", figure.id, options={"weapon": favourite.place})
    elif best:
        yield best[1]
    elif (play.distance(figure, target) or 0) > 1 or play.cover(figure, target) == "full":
        yield Approach(target.id, 1, run=True)
    elif figure.sheet.vitality_spent:
        yield Intent("breath", figure.id)


def _nearest_enemy(play: Game, figure: Character) -> Character | None:
    """One in sight, if any is."""
    enemies = [other for other in play.present() if figure.opposes(other) and not is_out(other, play.rules)]
    enemies.sort(key=lambda other: (play.distance(figure, other) or 0, -other.sheet.trauma, -other.sheet.torso))
    return next((other for other in enemies if play.cover(figure, other) != "full"), enemies[0] if enemies else None)


def _best_attack(play: Game, figure: Character, target: Character, ideal: list[Strike]) -> tuple[float, Intent] | None:
    """The attack from here with the most damage on average, if any can do some."""
    if play.cover(figure, target) == "full":
        return None
    best, most, distance = None, 0.0, play.distance(figure, target) or 0
    for choice in ideal:
        if distance > max(band_ends(play, choice.weapon)) or is_empty(choice.weapon, play.rules):
            continue
        if best and choice.mean_damage() < most:
            break
        s, vitality = strike(play, figure, target, Aim(choice.place)), 0
        # With no window at all, only Vitality before the roll can open one: worth it when there is no getting closer.
        if s.attempt.hopeless and distance <= 1:
            vitality = min(spare(figure, play.rules), s.attempt.difficulty - s.attempt.action_value + ADVISED_BOOST)
            s = strike(play, figure, target, Aim(choice.place, vitality=vitality))
        for spot in SPOTS:
            if (mean := s.mean_damage(spot)) > most:
                most, best = mean, (s.place, spot, vitality)
    if best is None:
        return None
    place, spot, vitality = best
    return most, Intent("attack", figure.id, (target.id,), {"weapon": place, "location": spot, "vitality": vitality})
