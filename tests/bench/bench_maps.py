"""From a token's drop to the new fog on a large scene, and how a very large picture loads and pans."""

import random
import time
from statistics import quantiles

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver.map_files import import_map, universal_file
from tests.browser.driver.table import Table

SIZE = (100, 87)  # 100 hexes by 100 rows
SEGMENTS = 2000
MOVES = 40
FULL_HD = {"width": 1920, "height": 1080}

# The token's entry changes with the same update as the fog, and the task after the next frame follows its painting.
TIME_DROPS = """(entry) => {
    window.drops = [];
    let dropped;
    addEventListener("pointerup", (event) => (dropped = event.timeStamp), true);
    new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => drops.push(performance.now() - dropped))))
        .observe(entry, { attributeFilter: ["data-hex"] });
}"""

FRAME_RATE = """async (panning) => {
    const canvas = document.querySelector("canvas.stage");
    const start = await new Promise(requestAnimationFrame);
    for (let frame = 0; frame < 180; frame++) {
        if (panning) canvas.dispatchEvent(new WheelEvent("wheel", { deltaX: 11, deltaY: 7, cancelable: true }));
        await new Promise(requestAnimationFrame);
    }
    return 180_000 / (performance.now() - start);
}"""


def dungeon():
    """Rooms of ten by eight, with a gap in the middle of each wall."""
    corners = [(x, y) for x in range(5, 100, 10) for y in range(7, 87, 8)]
    walls = [[(x + n, y), (x + n + 1, y)] for x, y in corners for n in (0, 1, 2, 3, 6, 7, 8, 9)]
    walls += [[(x, y + n), (x, y + n + 1)] for x, y in corners for n in (0, 1, 2, 5, 6, 7)]
    return walls + rubble(SEGMENTS - len(walls))


def rubble(count=SEGMENTS):
    """Short walls at random, which cast many thin shadows and close off nothing. The middle is left clear."""
    rng, walls = random.Random(1), []
    while len(walls) < count:
        x, y = rng.uniform(0, SIZE[0]), rng.uniform(0, SIZE[1])
        if abs(x - 50) > 4 or abs(y - 43.5) > 4:
            walls.append([(x, y), (x + rng.uniform(-0.5, 0.5), y + rng.uniform(-0.5, 0.5))])
    return walls


@pytest.mark.parametrize(("layout", "sight"), [(dungeon, 12), (dungeon, 200), (rubble, 30)])
def bench_fog(new_context, site, report, layout, sight):
    page = new_context(viewport=FULL_HD).new_page()
    table = Table.open(page, site)
    import_map(table, "Large.uvtt", universal_file(SIZE, layout()))
    table.press("Bring the party")
    table.press("Show players")
    while len(table.map.names()) < 6:
        table.select("Mara")
        page.keyboard.press("Control+d")
        table.settle()
    for name in table.map.names():
        table.select(name)
        table.press("Token")
        page.get_by_role("spinbutton", name="Sight").fill(str(sight))
        page.keyboard.press("Enter")
        table.settle()
        page.keyboard.press("Escape")
    while table.map.view()["scale"] < 45:
        table.press("Zoom in")

    q, r = table.map.hex_of("Mara")
    taken = set(map(table.map.hex_of, table.map.names()))
    # Never the same hex twice, so that no view comes from a cache.
    goals = [(q + dq - dr // 2, r + dr) for dr in range(-4, 5) for dq in range(-4, 5)]
    table.map.token("Mara").evaluate(TIME_DROPS)
    for done, goal in enumerate([goal for goal in goals if goal not in taken][:MOVES]):
        table.map.move("Mara", goal)
        page.wait_for_function("(done) => drops.length > done", arg=done)
    worst = quantiles(page.evaluate("drops"), n=20)[-1]
    report(f"Drop to new fog, 95th percentile: {layout.__name__}, sight {sight}", worst, "ms", at_most=100)


def bench_large_picture(new_context, site, report, tmp_path):
    patch = Image.merge("RGB", [Image.effect_noise((250, 250), 60) for _ in range(3)]).resize((1000, 1000))
    image = Image.new("RGB", (9000, 12000))
    for corner in ((x, y) for x in range(0, 9000, 1000) for y in range(0, 12000, 1000)):
        image.paste(patch, corner)
    image.save(tmp_path / "Vast 90x120.jpg", quality=85)
    del image

    page = new_context(viewport=FULL_HD).new_page()
    table = Table.open(page, site)
    table.press("Scenes")
    with page.expect_file_chooser() as chooser:
        table.press("Import a map")
    start = time.perf_counter()
    chooser.value.set_files(tmp_path / "Vast 90x120.jpg")
    expect(page.get_by_role("progressbar", name="Preparing the picture")).to_be_visible()
    expect(page.get_by_role("button", name="Use this grid")).to_be_visible(timeout=120_000)
    report("Importing a 9,000 x 12,000 px JPEG", time.perf_counter() - start, "s")
    table.press("Use this grid")
    while table.map.view()["scale"] < 80:
        table.press("Zoom in")
    still = page.evaluate(FRAME_RATE, False)
    report("Panning it, near full size", page.evaluate(FRAME_RATE, True), "fps", baseline=still)
