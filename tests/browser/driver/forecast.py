"""Works the forecast panel."""

import re

from playwright.sync_api import expect

PATIENCE = 180_000


class Forecast:
    def __init__(self, table):
        self.table = table
        self.dialog = table.panel("Forecast")
        self.status = self.dialog.get_by_role("status", name="Progress")

    def played(self, fights):
        expect(self.status).to_have_text(f"{fights:,} fights played.", timeout=PATIENCE)

    def play(self, fights):
        self.table.press(f"{fights:,}", self.dialog.get_by_role("group", name="Fights"))
        self.played(fights)

    def set(self, label, number):
        field = self.dialog.get_by_role("spinbutton", name=label, exact=True)
        field.fill(str(number))
        field.press("Enter")
        self.table.settle()

    def outcome(self, title="As things stand"):
        return self.dialog.get_by_role("region", name=title)

    def chances(self, title="As things stand"):
        """Each ending's percentage, by its name."""
        terms, figures = (self.outcome(title).get_by_role(role).all_inner_texts() for role in ("term", "definition"))
        return {term: int(re.search(r"(\d+)%", figure)[1]) for term, figure in zip(terms, figures, strict=True)}

    def figures(self):
        return self.outcome().inner_text() + self.dialog.get_by_role("table").inner_text()
