"""A new release is offered, never forced, and never mixed with the old one."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.host import hosted
from tools.steps import DIST

pytestmark = pytest.mark.browser_context_args(service_workers="allow")

LOOK_FOR_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    const settled = new Promise((resolve) => registration.addEventListener("updatefound", () => {
        registration.installing.addEventListener("statechange", (event) => resolve(event.target.state));
    }));
    await registration.update();
    return settled;
}"""


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(DIST, tmp_path / "site", ignore=shutil.ignore_patterns("hextable.html"))


@pytest.fixture
def page(page, folder):
    with hosted(folder) as address:
        page.goto(address)
        expect(notice(page)).to_contain_text("Ready offline")
        yield page


def notice(page):
    return page.get_by_role("status", name="Offline and updates")


def release(page):
    return page.evaluate("globalThis.release ?? 1")


def publish_second_release(folder):
    """Gives the main script a new name and content, as a build would. Returns the two files that belong together."""
    page, worker = folder / "index.html", folder / "service-worker.js"
    old = re.search(r"assets/index-.*?\.js", page.read_text()).group()
    script = folder / "assets" / "second.js"
    script.write_bytes(b"globalThis.release = 2;" + (folder / old).read_bytes())
    (folder / old).unlink()
    page.write_text(page.read_text().replace(old, "assets/second.js"))
    listing = re.sub(rf"({old}.,revision:null),integrity:[^}}]+", r"\1", worker.read_text())
    worker.write_text(re.sub(r"(index\.html.,revision:.)", r"\1second", listing).replace(old, "assets/second.js"))
    return page, script


def test_an_update_waits_to_be_asked(page, folder):
    publish_second_release(folder)
    assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
    notice(page).get_by_role("button", name="Later").click()
    page.reload()
    expect(notice(page)).to_contain_text("A new version")
    assert release(page) == 1
    with page.expect_event("load"):
        notice(page).get_by_role("button", name="Update now").click()
    assert release(page) == 2


def test_half_an_upload_is_not_taken(page, folder):
    old_page = (folder / "index.html").read_bytes()
    index, script = publish_second_release(folder)
    new_page, new_script = index.read_bytes(), script.read_bytes()

    script.unlink()
    assert page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    script.write_bytes(new_script)
    index.write_bytes(old_page)
    assert page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    expect(notice(page)).not_to_contain_text("A new version")

    index.write_bytes(new_page)
    assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
