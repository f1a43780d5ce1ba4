"""A campaign ten times the usual size, and a long evening."""

import time
from statistics import median

import msgspec
from msgspec.structs import replace
from playwright.sync_api import expect

from pyrules.files.archive import write_campaign
from pyrules.table.calls import AnyCommand
from pyrules.table.records import Character, Entry, Settings, entry_id
from tests.bench.timing import time_of
from tests.browser.driver.table import Table
from tools import demos

USUAL = {"scenes": 10, "characters": 100, "entries": 5000}
MOVES = 200
COMMANDS = 5000

# Keys go to the map as the user's would. A move is over when the token stands on its new hex.
PLAY = """async ([count, withTurns]) => {
    const map = document.querySelector("canvas");
    const press = (key, more) => map.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true, ...more }));
    const hexes = () => [...document.querySelectorAll("[data-hex]")].map((token) => token.dataset.hex).join();
    const turns = () => document.querySelector("[aria-label=Fight]").innerHTML;
    const until = (read, act) => new Promise((resolve) => {
        const [before, started] = [read(), performance.now()];
        const watcher = new MutationObserver(() => {
            if (read() === before) return;
            watcher.disconnect();
            resolve(performance.now() - started);
        });
        watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
        act();
    });
    const times = [];
    map.focus();
    while (times.length < count) {
        for (const arrow of ["ArrowLeft", "ArrowRight"]) {
            press(arrow);
            await new Promise(requestAnimationFrame);
            times.push(await until(hexes, () => press("Enter")));
        }
        if (withTurns) times.push(await until(turns, () => press("n")));
    }
    return times;
}"""
