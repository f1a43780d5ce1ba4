import pytest
from msgspec.structs import replace

from pyrules.kit import Refusal, percent
from pyrules.kit.perform import perform
from pyrules.systems.gd3 import SYSTEM
from pyrules.systems.gd3.conditions import HAMPERED
from tests.support.gd3 import PISTOL, Scene, foe, intent, person, vehicle
from tests.support.procedures import outcomes

ROUND = "chase_round -"


def chase(*figures, lead=None, **rules):
    figures = figures or (person("mara"), foe())
    scene = Scene(*figures, chases=True, **rules)
    scene.do(f"start_chase - {' '.join(figure.id for figure in figures)}", lead=lead)
    return scene


def positions(scene):
    return {lane.who: lane.position for lane in SYSTEM.race(scene.play).lanes}


def test_the_quarry_starts_ten_ahead():
    assert positions(chase(person("mara"), foe(), person("finn"))) == {"mara": 10, "finn": 10, "grub": 0}


def test_everyone_advances_speed_plus_overkill_and_at_least_nothing():
    scene = chase()
    scene.do(ROUND, (4, 5), (1, 1), difficulty=11)
    assert positions(scene) == {"mara": 10 + 5 + 1, "grub": 0}


def test_an_exploit_gains_two_more_spaces():
    scene = chase()
    scene.do(ROUND, (3, 4), (6, 6))
    assert positions(scene) == {"mara": 15, "grub": 5 + 5 + 2}


def test_an_obstacle_raises_one_rounds_difficulty():
    scene = chase()
    scene.do(ROUND, (3, 4), (3, 4), obstacle=True)
    scene.do(ROUND, (3, 4), (3, 4))
    assert positions(scene)["grub"] == 1 + 5


def test_a_quarry_is_caught_when_a_pursuer_reaches_it_and_the_others_run_on():
    scene = chase(person("mara"), person("finn"), foe(), lead=2)
    scene.do(ROUND, (3, 3), (5, 5), (4, 4))
    assert scene.log[1:3] == ["Grub catches Mara.", "Finn leads Grub by 4."]
    assert len(scene.do(ROUND, (3, 3), (3, 3))) == 2


def test_a_quarry_is_away_at_a_lead_of_thirty():
    scene = chase(lead=29)
    scene.do(ROUND, (4, 4), (3, 4))
    assert (SYSTEM.race(scene.play).summary, scene.offered() & {"chase_round", "end_chase"}) == (
        "Mara is away",
        {"end_chase"},
    )
    scene.do("end_chase -")
    assert (SYSTEM.race(scene.play), scene.play.shared) == (None, {})


def test_attacks_are_at_the_gaps_range():
    scene = chase(person("mara", weapons=(PISTOL,)), foe(), lead=12)
    card = scene.card("attack mara grub")
    assert (card.spaces, [term.label for term in card.sums[1].terms]) == (12, ["Long range"])


def driving():
    scene = Scene(person("mara"), vehicle("car", speed=12, handling=1), foe(), chases=True, vehicles=True)
    scene.do("board mara car")
    scene.do("start_chase - mara grub")
    return scene


def test_a_vehicle_runs_at_its_speed_on_its_drivers_task():
    scene = driving()
    first, _ = scene.do(ROUND, (3, 4), (3, 4))
    assert (first.who, positions(scene)) == ("mara", {"car": 10 + 12 + 1, "grub": 5})


def test_a_vehicle_whose_driver_is_out_stands_still():
    scene = driving()
    scene.play["mara"].change(injury=13)
    scene.do(ROUND, (3, 4))
    assert positions(scene) == {"car": 10, "grub": 5}


def test_someone_who_leaves_a_vehicle_runs_on_from_there():
    scene = driving()
    scene.do("leave mara")
    assert positions(scene) == {"mara": 10, "grub": 0}


def test_a_chase_needs_both_sides():
    with pytest.raises(Refusal, match="someone who pursues"):
        Scene(person("mara"), foe(), chases=True).do("start_chase - mara grub", quarry__grub=True)


def one_round(make_scene, measure):
    return outcomes(lambda: make_scene().play, lambda play: perform(SYSTEM, play, intent(ROUND, {})), measure)


def test_this_rounds_odds_equal_the_enumerated_outcomes():
    def scene():
        return chase(person("mara"), foe(), foe("snag", fitness=4), lead=3, chase_lead=3, chase_escape=6)

    fates = one_round(scene, lambda play: play.shared["chase"]["runners"][0]["fate"])
    shown = [bar.chance for bar in SYSTEM.race(scene().play).chart.bars]
    assert shown == pytest.approx([fates["caught"], fates["running"], fates["away"]])


def test_the_odds_in_the_end_equal_playing_round_after_round():
    def scene(lead):
        return chase(person("mara", knows={"Athletics": 1}), foe(), lead=lead, chase_lead=1, chase_escape=8)

    def lead_after(play):
        quarry, pursuer = play.shared["chase"]["runners"]
        return min(8, quarry["position"] - pursuer["position"])

    moves = {lead: one_round(lambda lead=lead: scene(lead), lead_after) for lead in range(1, 8)}
    caught = {0: 1.0} | dict.fromkeys(range(1, 9), 0.0)
    for _ in range(200):
        caught |= {lead: sum(chance * caught[to] for to, chance in moves[lead].items()) for lead in moves}
    for lead in moves:
        expected = f"{percent(1 - caught[lead])} to get away in the end"
        assert SYSTEM.race(scene(lead).play).chart.summary == expected


def test_a_chase_in_which_nobody_can_move_has_no_end_to_foretell():
    assert SYSTEM.race(chase(person("mara", injury=13), foe(injury=13)).play).chart.summary == ""


def test_a_round_of_the_chase_is_a_round_for_whatever_expires():
    scene = chase(replace(person("mara"), conditions=(HAMPERED,)), foe())
    scene.do(ROUND, (3, 4), (3, 4))
    assert (positions(scene)["mara"], scene.has("mara", "Hampered")) == (10 + 5 - 2, False)


def test_a_fight_clears_away_a_chase_that_is_decided():
    scene = chase(lead=1)
    scene.do(ROUND, (1, 1), (4, 4))
    assert SYSTEM.race(scene.fight().play) is None
