"""Tasks, contests, exploits and experience."""

import pytest

from pyrules.kit import Refusal
from tests.support.gd3 import MAIL, SWORD, Scene, foe, person, stock


def test_the_ladder_names_six_difficulties_and_any_number_may_be_typed():
    scene = Scene(person("mara"))
    labels = [option.label for option in scene.field("task mara", "difficulty").options]
    assert labels == ["Easy 8", "Routine 10", "Tricky 12", "Hard 14", "Daunting 16", "Impossible 18"]
    assert scene.difficulty("task mara", difficulty=13) == 13


def test_a_task_tells_its_outcome_and_then_its_arithmetic():
    scene = Scene(person("mara", knows={"Blades": 1}))
    scene.do("task mara", (3, 4), pursuit="Blades", difficulty=11)
    (line,) = scene.play.lines
    assert (line.text, line.parts[0].dice.faces) == ("Mara succeeds at Blades.", (3, 4))
    assert [part.text for part in line.parts] == ["+ fitness 3 + blades 1 = 11", "against 11."]


def test_one_roll_for_the_whole_party():
    scene = Scene(person("mara"), person("finn", knows={"Stealth": -1}))
    scene.do("group_task - mara finn", (3, 4), (3, 4), pursuit="Stealth")
    assert scene.log == ["Stealth: 1 of 2 succeed.", "Mara succeeds at Stealth.", "Finn fails at Stealth."]


def test_a_roll_for_the_whole_party_stops_for_exploits_only_in_a_fight():
    scene = Scene(person("mara"), person("finn"))
    scene.do("group_task -", (6, 6), (3, 4))
    assert scene.log[1] == "Mara succeeds at Fitness, with an exploit."
    scene.fight().do("group_task -", (6, 6), (3, 4), "speed")
    assert scene.log[-1] == "Mara's exploit: speed +2 spaces."


def test_the_greatest_overkill_wins_a_contest_of_two_or_more():
    scene = Scene(person("mara"), person("finn"), foe())
    scene.do("contest mara finn grub", (4, 4), (5, 5), (4, 5))
    assert scene.log[0] == "Finn wins the contest."


def test_each_contestant_has_their_own_difficulty_and_negative_overkill_counts():
    scene = Scene(person("mara"), foe())
    scene.do("contest mara grub", (1, 1), (2, 3), difficulty__mara=10, difficulty__grub=14)
    assert scene.log[0] == "Mara wins the contest."


def test_a_tie_stands_when_nobody_spends_experience():
    scene = Scene(person("mara", experience=1), foe())
    scene.do("contest mara grub", (3, 3), (2, 4), "keep")
    assert (scene.log[0], scene["mara"].experience) == ("Mara and Grub tie the contest.", 1)


def test_experience_breaks_a_tie_and_may_be_matched():
    scene = Scene(person("mara", experience=2), foe(experience=1))
    scene.do("contest mara grub", (3, 3), (2, 4), "spend", "spend", "spend")
    assert scene.log[0].startswith("Mara wins")
    assert (scene["mara"].experience, scene["grub"].experience) == (0, 0)


def test_over_exertion_takes_fatigue_to_lower_the_difficulty():
    scene = Scene(person("mara"))
    assert scene.field("task mara", "exertion").effect == "58% to 72%"
    scene.do("task mara", (2, 3), exertion=2)
    assert scene.log == ["Mara succeeds at Fitness.", "Mara takes 2 fatigue from over-exertion."]


def test_over_exertion_is_at_most_fitness_and_lands_after_the_roll():
    scene = Scene(person("mara", fatigue=3))
    with pytest.raises(Refusal, match="over-exert"):
        scene.card("task mara", exertion=4)
    scene.do("task mara", (2, 2), exertion=3)
    assert (scene.log[0], scene["mara"].fatigue) == ("Mara succeeds at Fitness.", 6)


def test_overkill_of_five_allows_one_exploit():
    assert len(Scene(person("mara")).do("task mara", (5, 6))) == 1
    assert len(Scene(person("mara", fitness=9)).do("task mara", (6, 6), "potency")) == 2


def test_a_game_may_change_the_five_or_allow_more_exploits():
    scene = Scene(person("mara", weapons=(SWORD,)), foe(fitness=0), exploit_overkill=3, exploit_limit=2, out_grade=5)
    scene.do("attack mara grub", (6, 6), "damage", "damage")
    assert "Grub takes 9 injury." in scene.log


def test_the_potency_exploit_adds_one():
    scene = Scene(person("doc", reasoning=5), person("mara", injury=8))
    scene.do("treat doc mara", (6, 6), "potency")
    assert scene["mara"].injury == 8 - 3 - 1


@pytest.fixture
def duel():
    return Scene(person("mara", knows={"Blades": 3}, weapons=(SWORD,)), foe(), overwhelmed_fall=False).fight()


def test_the_speed_exploit_adds_two_spaces_this_turn(duel):
    duel.do("attack mara grub", (6, 6), "speed")
    assert duel.play.moved(duel.play["mara"]) == -2
    duel.end_turns(2)
    assert duel.play.moved(duel.play["mara"]) == 0


def test_the_damage_exploit_adds_two_dice(duel):
    _, choice = duel.do("attack mara grub", (6, 6), "damage")
    assert (duel["grub"].injury, choice.picks[0].effect()) == (7, "Injury: 5 to 7")


def test_the_maneuver_exploit_hampers_a_foe_until_their_next_turn_ends(duel):
    duel.do("attack mara grub", (6, 6), "maneuver grub")
    duel.end_turns()
    assert duel.difficulty("task grub") == 10 + 1 + 2
    duel.end_turns()
    assert duel.difficulty("task grub") == 10 + 1


def test_an_exploit_may_be_a_free_description(duel):
    duel.do("attack mara grub", (6, 6), "other:cuts his belt")
    assert "Mara's exploit: cuts his belt." in duel.log


def test_experience_buys_an_extra_die_for_one_point():
    scene = Scene(person("mara", experience=1))
    scene.do("task mara", (2, 2, 3), extra_die=True)
    assert (scene.log[0], scene["mara"].experience) == ("Mara succeeds at Fitness.", 0)
    assert scene.field("task mara", "extra_die") is None
    with pytest.raises(Refusal, match="too little experience"):
        scene.do("task mara", extra_die=True)


def test_experience_raises_protection_for_one_hit_and_is_declared_before_the_dice():
    scene = Scene(person("mara", experience=9, protection=(MAIL,)))
    choice, _ = scene.do("damage - mara", "2", (3, 4, 5), amount=3)
    assert [pick.label for pick in choice.picks][-1] == "Spend 4: armor 6"
    assert (scene["mara"].injury, scene["mara"].experience, scene.stat("mara", "Armor").value) == (1, 7, "2")


def test_experience_may_heal():
    hurt = person("mara", experience=5, injury=2)
    scene = Scene(hurt)
    scene.do("spend mara", on="injury", uses=4)
    assert (scene["mara"].injury, scene["mara"].experience) == (0, 3)
    assert "spend" not in Scene(hurt, experience_heals=False).offered("mara")


def test_experience_may_extend_a_gimmick():
    scene = Scene(person("mara", experience=1, gimmicks=(stock("Quick"),))).fight()
    scene.do("spend mara")
    scene.end_turns(2)
    assert scene.stat("mara", "Move").value == "7"
    scene.end_turns()
    assert scene.stat("mara", "Move").value == "6"


def test_the_gm_awards_experience():
    scene = Scene(person("mara", experience=1), person("finn"))
    scene.do("award - mara finn", amount=2)
    assert (scene["mara"].experience, scene["finn"].experience) == (3, 2)


def test_pursuits_rise_and_gimmicks_come_and_go():
    scene = Scene(person("mara", knows={"Blades": 1}))
    for options in ({"pursuit": "Blades"}, {"pursuit": "Lore"}, *[{"kind": "gain", "gain": "Quick"}] * 2):
        scene.do("advance mara", **options)
    assert [(p.name, p.level) for p in scene["mara"].pursuits] == [("Blades", 2), ("Lore", 1)]
    assert scene.stat("mara", "Move").value == "7"
    scene.do("advance mara", kind="lose", lose="Quick")
    assert scene["mara"].gimmicks == ()


def test_advancing_is_free_unless_the_gm_enters_a_cost():
    scene = Scene(person("mara", experience=3))
    scene.do("advance mara")
    scene.do("advance mara", cost=2)
    assert scene["mara"].experience == 1
    assert scene.card("advance mara", cost=2).blocked


def test_advancing_opens_on_a_pursuit_that_can_rise_and_says_what_they_have():
    scene = Scene(person("mara", knows={"Medicine": 3, "Lore": 1}, experience=3))
    card = scene.card("advance mara", cost=2)
    assert (card.headline, card.button, card.warnings) == ("Mara raises Lore to specialty", "Advance for 2", ())
    assert scene.field("advance mara", "cost").hint == "Mara has 3. Advancing is free unless you enter a cost"
