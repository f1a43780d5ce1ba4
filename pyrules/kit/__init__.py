"""What a game is written with. These names are the supported surface for add-ons; the modules behind them are not."""

from pyrules.kit.actions import MOST_TARGETS, Action, Deed, NoOptions
from pyrules.kit.cards import Bar, Card, Chart, Gauge, Lane, Modifier, Race, Status, Sum, amount_chart, percent
from pyrules.kit.figures import Condition, Figure
from pyrules.kit.play import Play
from pyrules.kit.prompts import Choice, Pick, Procedure, Roll, Scored, Tally, at_once
from pyrules.kit.refusal import Refusal
from pyrules.kit.rulebook import Rulebook
from pyrules.kit.story import Dice, Line, Part
from pyrules.kit.system import Approach, Pace, ReadyMade, System, Turns
from pyrules.kit.turns import SURPRISED
from pyrules.kit.widgets import (
    Body,
    Button,
    Buttons,
    Field,
    Intent,
    Items,
    Location,
    Number,
    Option,
    Pool,
    Rating,
    Row,
    Section,
    Select,
    Stat,
    Stock,
    Text,
    Toggle,
    Track,
    Widget,
)

__all__ = [
    "MOST_TARGETS", "SURPRISED", "Action", "Approach", "Bar", "Body", "Button", "Buttons", "Card", "Chart", "Choice",
    "Condition", "Deed", "Dice", "Field", "Figure", "Gauge", "Intent", "Items", "Lane", "Line", "Location", "Modifier",
    "NoOptions", "Number", "Option", "Pace", "Part", "Pick", "Play", "Pool", "Procedure", "Race", "Rating", "ReadyMade",
    "Refusal", "Roll", "Row", "Rulebook", "Scored", "Section", "Select", "Stat", "Status", "Stock", "Sum", "System",
    "Tally", "Text", "Toggle", "Track", "Turns", "Widget", "amount_chart", "at_once", "percent",
]  # fmt: skip
