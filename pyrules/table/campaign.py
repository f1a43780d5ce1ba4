"""A campaign: a flat set of immutable records, and a journal of what the present command has changed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from typing import Annotated, Any, TypeAlias, TypeVar, cast

from msgspec import Meta, Struct

from pyrules.kit.refusal import Refusal

Id = Annotated[str, Meta(min_length=1, max_length=200)]
Name = Annotated[str, Meta(min_length=1, max_length=80)]
PictureHash = Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]
"""The SHA-256 of a picture's bytes. The page keeps the picture itself."""


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind", tag=str.lower):
    id: Id


class OnScene(Record, frozen=True, kw_only=True):
    """A record that belongs to one scene, and goes with it."""

    scene: Id


_Rec = TypeVar("_Rec", bound=Record)
T = TypeVar("T")
Change: TypeAlias = dict[str, tuple[Record | None, Record | None]]
"""Each changed record by its id: before and after."""

# The GM's scene, the players' scene, and one more for an undo to return to.
_KEPT_DERIVATIONS = 3


class Campaign:
    def __init__(self, records: Iterable[Record]) -> None:
        self.records: dict[str, Record] = {}
        self._shelves: dict[tuple[type[Record], str], dict[str, Record]] = defaultdict(dict)
        self._stamps: dict[tuple[type[Record], str], int] = {}
        self._clock = count(1)
        self._before: dict[str, Record | None] = {}
        self._derived: dict[str, list[tuple[tuple[object, ...], Any]]] = defaultdict(list)
        self._each: dict[str, dict[str, tuple[tuple[Any, ...], Any]]] = {}
        for record in records:
            self.load(record)

    def find(self, kind: type[_Rec], id: str) -> _Rec | None:
        record = self.records.get(id)
        return record if isinstance(record, kind) else None

    def get(self, kind: type[_Rec], id: str) -> _Rec:
        record = self.records.get(id)
        if not isinstance(record, kind):
            raise Refusal(f"That {kind.__name__.lower()} is not in the campaign.")
        return record

    def all(self, kind: type[_Rec], scene: str = "") -> Mapping[str, _Rec]:
        """The records of a kind (on that scene, if they belong to one), in no fixed order."""
        return cast(Mapping[str, _Rec], self._shelves.get((kind, scene), {}))

    def on_scene(self, scene: str) -> list[Record]:
        return [record for (_, of), shelf in self._shelves.items() if of == scene for record in shelf.values()]

    def stamp(self, kind: type[Record], scene: str = "") -> int:
        """A number that changes whenever `all(kind, scene)` does."""
        return self._stamps.get((kind, scene), 0)

    def put(self, record: Record) -> None:
        old = self.records.get(record.id)
        if record != old:
            self._before.setdefault(record.id, old)
            self._set(record.id, record)

    def remove(self, id: str) -> None:
        if id in self.records:
            self._before.setdefault(id, self.records[id])
            self._set(id, None)

    def load(self, record: Record) -> None:
        """Take in a record from storage. This is no change."""
        self._set(record.id, record)

    def unload(self, id: str) -> None:
        """Let go of a record that stays in storage. This is no change."""
        self._set(id, None)

    def change(self) -> Change:
        pairs = ((id, (before, self.records.get(id))) for id, before in self._before.items())
        return {id: pair for id, pair in pairs if pair[0] != pair[1]}

    def commit(self) -> None:
        self._before = {}

    def roll_back(self) -> None:
        for id, before in self._before.items():
            self._set(id, before)
        self._before = {}

    def derived(self, name: str, inputs: tuple[object, ...], work: Callable[[], T]) -> T:
        """`work()`, done again only when `inputs` (records and stamps) are not those of a recent call."""
        kept = self._derived[name]
        for place, (known, result) in enumerate(kept):
            if known == inputs:
                kept.insert(0, kept.pop(place))
                return cast(T, result)
        fresh = work()
        kept[:] = [(inputs, fresh), *kept[: _KEPT_DERIVATIONS - 1]]
        return fresh

    def derived_each(self, name: str, inputs: Mapping[str, tuple[Any, ...]], work: Callable[..., T]) -> dict[str, T]:
        """`work(*arguments)` for each key, done again only where they are not those of the last call."""
        last = self._each.get(name, {})
        self._each[name] = now = {
            key: known if (known := last.get(key)) and known[0] == arguments else (arguments, work(*arguments))
            for key, arguments in inputs.items()
        }
        return {key: result for key, (_, result) in now.items()}

    def _set(self, id: str, record: Record | None) -> None:
        if old := self.records.pop(id, None):
            shelf = _shelf(old)
            del self._shelves[shelf][id]
            self._stamps[shelf] = next(self._clock)
            if not self._shelves[shelf]:
                del self._shelves[shelf], self._stamps[shelf]
        if record:
            shelf = _shelf(record)
            self.records[id] = self._shelves[shelf][id] = record
            self._stamps[shelf] = next(self._clock)


def _shelf(record: Record) -> tuple[type[Record], str]:
    return type(record), record.scene if isinstance(record, OnScene) else ""
