import pytest
from playwright.sync_api import expect

from tests.browser.driver.map import ROW
from tests.browser.driver.table import Table

# In the first demo Mara has the turn, on a bridge, and Raider 1 stands east of her.
MARA, BANK, ROAD = (8, 9), (6, 9), (5, 9)

touch = pytest.mark.browser_context_args(has_touch=True)


@pytest.fixture
def table(page, site):
    return Table.open(page, site)


@pytest.fixture
def touch_table(page, site):
    return Table.open(page, site, touch=True)


def test_a_drag_shows_its_distance_and_moves_only_when_dropped(table):
    board = table.map
    with board.holding("Mara", ROAD):
        expect(board.move_words).to_have_text("3 spaces, 6 m")
        table.page.keyboard.press("Escape")
        expect(board.move_words).to_be_empty()
    assert board.hex_of("Mara") == MARA

    with board.holding("Mara", (-3, 9)):
        expect(board.move_words).to_contain_text("11 spaces, 22 m")
        assert board.hex_of("Mara") == MARA
    board.expect_at("Mara", (-3, 9))
    table.undo()
    board.expect_at("Mara", MARA)


def test_dropping_on_a_target_or_tapping_it_opens_the_card(table):
    board = table.map
    board.drag("Tobin", "Wolf")
    expect(table.card).to_contain_text("Wolf")
    assert board.hex_of("Tobin") == (5, 6)

    table.press("Close the card")
    board.tap("Mara")
    board.tap("Raider 1")
    expect(table.card).to_contain_text("Raider 1")


def test_a_box_selects_several_and_they_move_together(table):
    board, keyboard = table.map, table.page.keyboard
    keyboard.down("Shift")
    board.drag((4, 5), (3, 11))
    keyboard.up("Shift")
    expect(board.token("Isaude")).to_have_attribute("aria-pressed", "true")
    expect(board.token("Mara")).to_have_attribute("aria-pressed", "false")
    board.move("Tobin", (4, 6))
    board.expect_at("Isaude", (2, 10))
    table.undo()
    board.expect_at("Tobin", (5, 6))
    board.expect_at("Isaude", (3, 10))


def test_a_token_is_dragged_in_from_the_roster_duplicated_and_removed(table):
    board, page = table.map, table.page
    board.tap("Tobin")
    page.keyboard.press("Delete")
    expect(board.token("Tobin")).to_have_count(0)

    table.drawer("Roster").get_by_role("listitem").filter(has_text="Tobin").locator(".avatar").hover()
    page.mouse.down()
    page.mouse.move(*board.pixel(ROAD), steps=5)
    page.mouse.up()
    board.expect_at("Tobin", ROAD)

    board.tap((2, 7))
    board.tap("Raider 1")
    page.keyboard.press("Control+d")
    expect(board.token("Raider 3")).to_have_count(1)


def test_a_tap_opens_a_door(table):
    board = table.map
    board.show_whole_scene()
    board.tap(board.door(1))
    expect(board.door(1)).to_have_attribute("aria-expanded", "true")


def test_the_view_pans_and_zooms_about_the_pointer(table):
    board, mouse = table.map, table.page.mouse
    start, (x, y) = board.view(), board.pixel((2, 7))
    mouse.move(x, y)
    mouse.wheel(0, -120)
    table.page.wait_for_function(
        "before => JSON.parse(document.querySelector('.stage').dataset.view).scale > before", arg=start["scale"]
    )
    assert board.pixel((2, 7)) == pytest.approx((x, y), abs=2)

    mouse.down()
    mouse.move(x + 90, y + 40, steps=3)
    mouse.up()
    assert board.pixel((2, 7)) == pytest.approx((x + 90, y + 40), abs=2)

    scale = board.view()["scale"]
    table.page.keyboard.press("Shift+ArrowRight")
    assert board.pixel((2, 7))[0] < x
    table.page.keyboard.press("-")
    assert board.view()["scale"] < scale


def test_an_idle_table_draws_no_frames(table):
    table.map.move("Mara", BANK)
    table.map.view()
    # Tiles round the edge are painted ahead for a while. After that, thirty frames must pass with no other request.
    table.page.evaluate(
        """async () => {
            const request = requestAnimationFrame;
            let quiet = 0;
            window.requestAnimationFrame = callback => ((quiet = 0), request(callback));
            for (let frames = 0; quiet++ < 30; frames++) {
                if (frames > 900) throw new Error("The map keeps drawing");
                await new Promise(request);
            }
        }"""
    )


@pytest.mark.parametrize("size", ["1 hex", "3 hexes", "3 hexes, turned", "7 hexes"])
def test_keys_and_drags_land_a_token_on_the_same_hexes(page, site, size):
    table = Table.open(page, site, demo="The Last Pump")
    board = table.map
    board.tap("Tamsin Reed")
    table.press("Token options")
    page.get_by_role("combobox", name="Size").select_option(label=size)
    page.keyboard.press("Escape")
    table.settle()
    (q, r), (x, y), scale = board.hex_of("Tamsin Reed"), board.pixel("Tamsin Reed"), board.view()["scale"]

    for key in ("ArrowUp", "ArrowUp", "ArrowLeft", "Enter"):
        board.canvas.press(key)
    board.expect_at("Tamsin Reed", (q, r - 2))
    table.undo()
    board.expect_at("Tamsin Reed", (q, r))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - scale, y - 2 * ROW * scale, steps=3)
    page.mouse.up()
    board.expect_at("Tamsin Reed", (q, r - 2))


@touch
def test_two_people_drag_two_tokens_at_once(touch_table):
    board = touch_table.map
    fingers, (mara, tobin, bank, field) = board.fingers, map(board.pixel, ("Mara", "Tobin", BANK, (4, 5)))
    fingers.down(mara, 0)
    fingers.down(tobin, 1)
    fingers.move(bank, 0)
    fingers.move(field, 1)
    fingers.up(0)
    board.expect_at("Mara", BANK)
    assert board.hex_of("Tobin") == (5, 6)
    fingers.up(1)
    board.expect_at("Tobin", (4, 5))


@touch
def test_a_stray_contact_neither_zooms_nor_drops_the_token(touch_table):
    board = touch_table.map
    fingers, before = board.fingers, board.view()
    with board.holding("Mara", BANK):
        fingers.down(board.pixel((2, 7)), 1)
        fingers.move(board.pixel((0, 4)), 1)
        fingers.up(1)
        assert (board.view(), board.hex_of("Mara")) == (before, MARA)
        fingers.move(board.pixel(ROAD))
    board.expect_at("Mara", ROAD)


@touch
def test_a_lost_touch_puts_the_token_back_and_two_fingers_pinch(touch_table):
    board = touch_table.map
    fingers, scale = board.fingers, board.view()["scale"]
    fingers.down(board.pixel("Mara"))
    fingers.move(board.pixel(BANK))
    expect(board.move_words).to_contain_text("2 spaces")
    fingers.cancel()
    expect(board.move_words).to_be_empty()
    assert board.hex_of("Mara") == MARA

    x, y = board.pixel((4, 4))
    fingers.down((x, y), 0)
    fingers.down((x + 100, y), 1)
    fingers.move((x + 200, y), 1)
    assert board.view()["scale"] == pytest.approx(scale * 2, rel=0.02)


def test_a_pen_moves_a_token(table):
    board, session = table.map, table.page.context.new_cdp_session(table.page)
    for kind, place in (("mousePressed", "Mara"), ("mouseMoved", BANK), ("mouseReleased", BANK)):
        x, y = board.pixel(place)
        event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "pointerType": "pen"}
        session.send("Input.dispatchMouseEvent", event)
    board.expect_at("Mara", BANK)


def test_two_fingers_on_a_trackpad_pan(table):
    board = table.map
    scale, (x, y) = board.view()["scale"], board.pixel(ROAD)
    board.canvas.dispatch_event("wheel", {"deltaX": 30, "deltaY": 12})
    assert (board.pixel(ROAD), board.view()["scale"]) == (pytest.approx((x - 30, y - 12), abs=1), scale)
