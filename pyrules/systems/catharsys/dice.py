"""What the faces of the dice mean."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from pyrules.systems.catharsys.rules import RULEBOOK, Rules

SIDES = 10
FACES = range(1, SIDES + 1)


class Result(Struct, frozen=True):
    total: int
    success: bool
    critical: bool

    @property
    def rank(self) -> tuple[int, int]:
        """In a contest the higher rank wins. All failures are equal."""
        return (1 + self.critical, self.total) if self.success else FAILED

    @property
    def to_match(self) -> tuple[int, int]:
        """The rank just below this success: beating that is at least a tie."""
        return 1 + self.critical, self.total - 1


FAILED = (0, 0)


def action(
    *, dice: Sequence[int], action_value: int, difficulty: int, boost: int = 0, rules: Rules = RULEBOOK.defaults
) -> Result:
    """A roll of 2d10, raised by `boost` Vitality. It succeeds above the Difficulty and up to the Action Value."""
    first, second = dice
    difficulty = max(difficulty, rules.lowest_difficulty)
    total = first + second + boost
    success = difficulty < total <= action_value
    rescued = success and first + second <= difficulty
    return Result(total, success, first == second and (rules.raised_doubles_critical or not rescued))


def boost_needed(
    dice: Sequence[int], action_value: int, difficulty: int, spare: int, beat: tuple[int, int], rules: Rules
) -> int:
    """The least Vitality that lifts a roll above the rank to `beat`; 0 if it is there already or cannot get there."""
    for boost in range(min(spare, action_value - sum(dice)) + 1):
        if action(dice=dice, action_value=action_value, difficulty=difficulty, boost=boost, rules=rules).rank > beat:
            return boost
    return 0


def damage(*, dice: Iterable[int], penetration: int, armor: int, rules: Rules = RULEBOOK.defaults) -> int:
    """Each die on its own scores 1 when it is above the armor and no higher than the penetration."""
    return sum(armor < die <= penetration for die in dice)


def damage_dice(potential: int, hit: Result, rules: Rules) -> int:
    return potential + rules.critical_dice * hit.critical if hit.success else 0


def help_given(result: Result, rules: Rules) -> int:
    """What a helper's roll adds to the leader's Difficulty."""
    if result.success:
        return -(rules.help_critical if result.critical else rules.help_success)
    return rules.help_blunder if result.critical else 0


def divide_up(number: int, divisor: int) -> int:
    return -(-number // divisor)
