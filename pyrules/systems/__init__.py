"""The games that come with Hextable. Only the packages `gd3` and `catharsys` are supported: the rest is internal."""

from importlib import import_module

from pyrules.kit.system import Game

__all__: list[str] = []


def _game(name: str, package: str) -> Game:
    return Game(name, lambda: import_module(f"{__name__}.{package}").SYSTEM)


GAMES = {"gd3": _game("genreDiversion 3E", "gd3"), "catharsys": _game("CatharSys", "catharsys")}
"""Every game that a campaign can name, by its key. Add-ons join it as they are loaded."""
