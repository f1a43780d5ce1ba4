"""What a release offers keeps working. supported.txt lists all of it: add to that file, and never change a line."""

import ast
import inspect
from pathlib import Path
from typing import Literal, get_args, get_origin

from msgspec import Struct

from pyrules import forecast, kit
from pyrules.forecast import series
from pyrules.systems import catharsys, gd3
from tools.steps import ROOT

MADE_BY_THE_TABLE = (kit.Area, kit.Deed, kit.Figure, kit.Play)
RETURNED = {
    gd3: (gd3.arithmetic.Task, gd3.arithmetic.Block),
    catharsys: (catharsys.arithmetic.Result,),
    forecast: (series.Forecast, series.Estimate, series.Rounds, series.Fate),
}


def signature(function):
    """Names, order and plain defaults. Any other default is shown as "..."."""

    def bare(parameter):
        plain = parameter.default is parameter.empty or isinstance(parameter.default, int | str | tuple | None)
        return parameter.replace(annotation=parameter.empty, default=parameter.default if plain else ...)

    parameters = [bare(one) for name, one in inspect.signature(function).parameters.items() if name != "self"]
    return str(inspect.Signature(parameters)).replace("Ellipsis", "...")


def members(name, kind, made_by_callers):
    fields = kind.__struct_fields__ if issubclass(kind, Struct) else ()
    if made_by_callers:
        yield name + (signature(kind) if fields or "__init__" in vars(kind) else "")
    attributes = [*(() if made_by_callers else fields), *(() if fields else inspect.get_annotations(kind))]
    for member in dict.fromkeys([*attributes, *(key for key in vars(kind) if key not in fields)]):
        value = vars(kind).get(member)
        if not member.startswith("_") or member == "__getitem__":
            needed = ", which a game must have" * getattr(value, "__isabstractmethod__", False)
            yield f"{name}.{member}{signature(value) if inspect.isfunction(value) else ''}{needed}"


def surface():
    for package in (kit, gd3, catharsys, forecast):
        prefix = package.__name__.rpartition(".")[2]
        for name in package.__all__:
            thing, name = getattr(package, name), f"{prefix}.{name}"
            if get_origin(thing) is Literal:
                yield from (f"{name}: {value!r}" for value in get_args(thing))
            elif inspect.isclass(thing):
                yield from members(name, thing, thing not in MADE_BY_THE_TABLE)
            else:
                yield name + (signature(thing) if inspect.isfunction(thing) else "")
        for kind in RETURNED.get(package, ()):
            yield from members(f"{prefix}, a returned {kind.__name__}", kind, made_by_callers=False)
    yield from (f"kit.Rulebook.{key}" for key in vars(gd3.SYSTEM.rulebook) if not key.startswith("_"))


def test_the_supported_names_and_signatures_are_those_that_were_promised():
    assert set(surface()) == set(Path(__file__).with_name("supported.txt").read_text(encoding="utf-8").splitlines())


def test_the_built_in_games_need_no_more_of_hextable_than_an_add_on_has():
    folders = (ROOT / "pyrules" / "systems").iterdir()
    files = [ROOT / "pyrules/systems/common.py", *(file for folder in folders for file in folder.rglob("*.py"))]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    imported = {f"{n.module}.{alias.name}" for n in nodes if isinstance(n, ast.ImportFrom) for alias in n.names}
    outside = {name for name in imported if name.startswith("pyrules.") and not name.startswith("pyrules.systems.")}
    assert outside - {f"pyrules.kit.{name}" for name in kit.__all__} == {"pyrules.kit"}
