import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyrules.addons import MOST_UNPACKED_BYTES, Wheel
from pyrules.kit.refusal import Refusal
from tests.support.wheels import GAME, wheel


@pytest.fixture
def load(tmp_path, monkeypatch):
    def games(code):
        data = wheel(code=code)
        (tmp_path / "add-on.zip").write_bytes(data)
        monkeypatch.syspath_prepend(tmp_path / "add-on.zip")
        return Wheel(data).load_games()

    yield games
    sys.modules.pop("marbles", None)


def test_a_wheel_is_known_by_what_it_says_of_itself():
    read = Wheel(wheel(name="My_Game", version="2.0"))
    assert (read.name, read.version, read.modules) == ("my-game", "2.0", {"marbles"})


def test_needs_that_do_not_apply_are_passed_over():
    needs = ["msgspec>=0.1", "pytest-x; extra == 'test'", "tomli; python_version < '3.0'"]
    read = Wheel(wheel(headers="\n".join(f"Requires-Dist: {need}" for need in needs)))
    read.check()
    assert [need.name for need in read.needs] == ["msgspec"]


@pytest.mark.parametrize(
    ("flaw", "cause"),
    [
        ({"headers": "Requires-Dist: slide-rule"}, "needs the package slide-rule, which Hextable does not have"),
        ({"headers": "Requires-Dist: icepool>=99"}, "needs icepool>=99, and Hextable has 2.1.3"),
        ({"headers": "Requires-Python: >=4"}, "needs Python >=4"),
        ({"headers": "Requires-Dist: ???"}, "damaged"),
        ({"tag": "cp311-cp311-linux_x86_64"}, "must be pure Python"),
        ({"name": "icepool"}, "already has a package named icepool"),
        ({"files": {"random.py": ""}}, "would replace the module random"),
        ({"files": {"marbles-1.0.dist-info/entry_points.txt": ""}}, "no entry point in the group hextable.systems"),
        ({"files": {"other-1.dist-info/METADATA": ""}}, "exactly one .dist-info"),
        ({"files": {"marbles/zeros": bytes(MOST_UNPACKED_BYTES)}}, "at most 50 MB"),
    ],
)
def test_a_flaw_is_named_before_any_code_runs(flaw, cause):
    with pytest.raises(Refusal, match=cause):
        Wheel(wheel(**flaw)).check()


def test_a_sound_game_loads(load):
    assert [game.name for game in load(GAME)] == ["Marbles"]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("\n1 / 0", r"ZeroDivisionError: division by zero \(__init__.py, line 2\)"),
        ("def", "SyntaxError"),
        ("import slide_rule", "No module named 'slide_rule'"),
        ("raise SystemExit('bye')", "SystemExit: bye"),
        ("SYSTEM = 5", "marbles:SYSTEM is not an instance of System"),
        (GAME.replace("pass", "size: int").replace('kit.Rulebook(Nothing, "")', "None"), "'size'"),
        (GAME.replace('"marbles"', '"gd3"'), "the key gd3, which genreDiversion 3E already has"),
    ],
)
def test_code_that_fails_is_refused_with_its_cause(load, code, cause):
    with pytest.raises(Refusal, match=cause):
        load(code)


@given(st.integers(0, len(wheel())), st.binary(max_size=8), st.booleans())
def test_a_damaged_wheel_is_read_rightly_or_refused(place, noise, cut):
    whole = wheel()
    try:
        read = Wheel(whole[:place] + noise + (b"" if cut else whole[place + len(noise) :]))
        read.check()
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert (read.name, read.version) == ("marbles", "1.0")
