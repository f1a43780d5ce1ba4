"""Every panel and dialog, on the smallest screen that we support."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver.access import barriers
from tests.browser.driver.table import Table

pytestmark = pytest.mark.browser_context_args(viewport={"width": 1024, "height": 768}, reduced_motion="reduce")


def in_play(table):
    yield "the first sight"
    for popover in ("Menu", "Dice", "GM actions", "All actions", "Conditions", "Token options", "Other demos"):
        table.press(popover)
        yield popover
        table.page.keyboard.press("Escape")
    table.begin("Mara", "Attack")
    yield "the target picker"
    table.target("Raider 1")
    expect(table.card.get_by_role("button", name="Roll", exact=True)).to_be_in_viewport(ratio=1)
    table.tap(table.card.get_by_text("More options"))
    yield "the card"
    table.roll(real_dice=True)
    table.tap_in(6)
    yield "real dice"
    table.tap_in(6)
    yield "a choice"
    table.finish()
    table.drawer("Log")
    yield "the result and the log"
    table.pick("Round 1", "Change the order…")
    yield "the order"
    table.close_dialog()
    table.pick("Round 1", "End the fight")
    table.pick("More ways to start", "Start with surprise or groups…")
    yield "starting a fight"


def in_the_menu(table):
    table.press("Menu")
    titles = table.page.get_by_role("menuitem").all_inner_texts()
    table.page.keyboard.press("Escape")
    assert len(titles) >= 8
    assert titles.pop() == "Hand it to the players"
    for title in titles:
        table.panel(title)
        yield title
        table.close_dialog()


def in_the_drawer(table):
    table.drawer("Roster")
    yield "the roster"
    table.select(next(name for name in table.map.names() if table.state_of(name).startswith("party")))
    for tab in table.drawer("Sheet").get_by_role("tab").all():
        table.tap(tab)
        yield f"the sheet's {tab.inner_text()}"


def on_the_rail(table):
    for tool in table.page.get_by_role("toolbar", name="Map tools").locator("[aria-pressed]").all():
        table.tap(tool)
        yield tool.get_attribute("aria-label")


@pytest.mark.parametrize(
    ("demo", "tour"),
    [
        (None, in_play),
        (None, in_the_menu),
        (None, on_the_rail),
        (None, in_the_drawer),
        ("The Last Pump", in_the_drawer),
        ("The Salt Road", in_the_drawer),
    ],
)
def test_nothing_stands_in_anyones_way(page, site, demo, tour):
    found = {stop: barriers(page) for stop in tour(Table.open(page, site, demo))}
    assert len(found) > 1
    first_seen = {barrier: stop for stop, some in reversed(found.items()) for barrier in some}
    assert not first_seen, "\n".join(f"{stop}: {barrier}" for barrier, stop in first_seen.items())
