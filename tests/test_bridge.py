import json

import pytest

from pyrules import bridge
from pyrules.systems import GAMES


def call(name, /, **ask):
    return json.loads(bridge.call(name, json.dumps(ask)))


@pytest.fixture(params=["gd3", "catharsys"])
def opened(request):
    records = call("table.blank", name="Test", system=request.param)["answer"]
    return call("files.open", version=1, records=records)["answer"]


def test_a_new_campaign_opens_in_each_game(opened):
    assert opened["gm"]["campaign"]["system_name"] == GAMES[opened["gm"]["campaign"]["system"]].name


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ({"type": "Fly"}, "Invalid value 'Fly'"),
        ({"type": "Move"}, "Missing field to"),
        ({"type": "Move", "to": {"nobody": [0, 0]}}, "not in the campaign"),
        ({"type": "RollDice", "count": 10**9, "sides": 6}, "Must be at most 100"),
        ({"type": "EndFight", "now": True}, "Unknown field now"),
        ("Move", "Expected object"),
    ],
)
def test_a_malformed_or_illegal_command_is_refused_with_its_reason(opened, command, reason):
    assert reason in call("table.do", by="gm", command=command)["refusal"]
    assert call("table.undo") == {"refusal": "There is nothing to undo."}


@pytest.mark.parametrize(("name", "ask"), [("table.do", "{"), ("table.nothing", "{}"), ("os.system", "{}")])
def test_a_call_that_is_none_is_refused(name, ask):
    assert list(json.loads(bridge.call(name, ask))) == ["refusal"]


def test_a_campaign_of_a_missing_game_says_which():
    assert "'chess'" in call("table.blank", name="Test", system="chess")["refusal"]
