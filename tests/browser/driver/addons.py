"""Works the open "Add-on games" dialog."""

from playwright.sync_api import expect


def install(table, wheel, name="add-on.whl"):
    """Pick a wheel, given as bytes, and accept the warning. The trial goes on after this returns."""
    panel = table.page.get_by_role("dialog", name="Add-on games")
    with table.page.expect_file_chooser() as chooser:
        table.press("Add a game…", panel)
    chooser.value.set_files({"name": name, "mimeType": "application/zip", "buffer": wheel})
    expect(panel.get_by_role("alert")).to_contain_text("can read and change all your campaigns")
    table.press("Install", panel)
