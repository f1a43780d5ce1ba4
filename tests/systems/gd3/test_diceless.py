import pytest

from pyrules.kit import Refusal
from pyrules.kit.rulebook import rules_in
from pyrules.systems.gd3 import SYSTEM
from tests.support.gd3 import MAIL, SWORD, Scene, foe, house, person


def diceless(*figures, **rules):
    return Scene(*figures or (person("mara"), foe()), diceless=True, **rules)


def test_total_is_six_plus_ability_plus_pursuit_plus_effort():
    scene = diceless(person("mara", knows={"Blades": 1}))
    scene.do("task mara", pursuit="Blades", effort=2)
    assert scene.play.lines[0].parts[0].text == "6 + effort 2 + fitness 3 + blades 1 = 12"
    assert scene["mara"].effort_spent == 2


@pytest.mark.parametrize(
    ("difficulty", "headline", "spent"),
    [(8, "0 effort to succeed", 0), (12, "3 effort to succeed", 3), (14, "5 effort to succeed, but 4 is the most", 0)],
)
def test_the_card_shows_the_effort_needed_and_no_more_is_spent(difficulty, headline, spent):
    scene = diceless()
    card = scene.card("task mara", difficulty=difficulty)
    scene.do("task mara", difficulty=difficulty)
    assert (card.headline, card.charts, scene["mara"].effort_spent) == (headline, (), spent)


def test_effort_is_at_most_the_ability_plus_one_and_what_is_left():
    for spent, too_much in ((0, 5), (6, 3)):
        with pytest.raises(Refusal, match="effort"):
            diceless(person("mara", effort_spent=spent)).do("task mara", effort=too_much)


def test_the_pool_regains_two_each_round_and_refills_each_scene():
    scene = diceless(person("mara", effort_spent=7)).fight()
    scene.end_turns()
    assert scene["mara"].effort_spent == 5
    SYSTEM.on_scene_start(scene.play, scene.play["mara"])
    assert scene["mara"].effort_spent == 0


def test_the_extra_die_is_three():
    assert diceless(person("mara", experience=1)).card("task mara", difficulty=14, extra_die=True).headline[0] == "2"


def test_bids_in_a_contest_are_sealed_until_all_are_in():
    scene = diceless()
    bids = scene.do("contest mara grub", "3", "2")
    assert [bid.sealed for bid in bids] == [True, True]
    assert (scene.log[0], scene["mara"].effort_spent, scene["grub"].effort_spent) == ("Mara wins the contest.", 3, 2)


def test_protection_blocks_its_share_of_the_dice_rounded_down():
    scene = diceless(person("mara", weapons=(SWORD,)), foe(protection=(MAIL,)))
    card = scene.card("attack mara grub")
    assert card.headline == "2 effort to hit, 3 for full damage"
    assert card.notes[-1] == "Grub would take 4 injury, and falls."
    scene.do("attack mara grub")
    assert scene["grub"].injury == 5 - 1


def test_turn_order_is_fitness_plus_awareness():
    fight = diceless(person("mara"), foe(awareness=4)).fight().play.fight
    assert [(id, fight.combatants[id].score) for id in fight.order()] == [("grub", 7), ("mara", 6)]


def test_a_chase_is_run_on_sealed_bids():
    scene = diceless(chases=True)
    scene.do("start_chase - mara grub")
    scene.do("chase_round -", "0", "4")
    assert (scene.log[1], SYSTEM.race(scene.play).chart) == ("Mara leads Grub by 6.", None)


def test_there_is_no_dice_tray_and_the_mode_says_whose_it_is():
    assert SYSTEM.dice(house(diceless=True)) == ()
    assert "not the Active Exploits rules" in rules_in(SYSTEM.rulebook)["diceless"].meaning
