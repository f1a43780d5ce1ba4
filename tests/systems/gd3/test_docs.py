"""The manual keeps up with the rules."""

import doctest
import re
from pathlib import Path

from pyrules.kit.rulebook import rules_in
from pyrules.systems.gd3 import SYSTEM

DOCS = Path(__file__).parents[3] / "docs"


def test_the_manual_names_every_house_rule_and_no_other():
    text = "".join((DOCS / page).read_text(encoding="utf-8") for page in ("genrediversion.md", "extensions.md"))
    assert set(re.findall(r"`([a-z_]+)`", text)) == set(rules_in(SYSTEM.rulebook))


def test_the_manuals_python_runs():
    result = doctest.testfile(str(DOCS / "genrediversion.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)
