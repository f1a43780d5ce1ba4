"""Carry a change in plain values over to values that have moved on since."""

from collections.abc import Iterator
from typing import Any


def carry_over(before: Any, after: Any, now: Any, *, insist: bool) -> Any:
    """`now`, changed as `before` was changed into `after`. Numbers move by the difference.

    Where anything else was changed on both sides, `after` wins only if we `insist`.
    """
    if before == after:
        return now
    if now == before:
        return after
    if all(type(value) is int for value in (before, after, now)):
        moved = now + after - before
        return max(0, moved) if min(before, after, now) >= 0 else moved
    old, new, present = _by_key(before), _by_key(after), _by_key(now)
    if old is None or new is None or present is None:
        return after if insist else now
    merged = {key: value for key, value in present.items() if key in new or key not in old}
    for key, value in new.items():
        if key not in old:
            merged[key] = value if insist else merged.get(key, value)
        elif key in merged:
            merged[key] = carry_over(old[key], value, merged[key], insist=insist)
    return merged if isinstance(now, dict) else list(merged.values())


def differing(before: Any, after: Any) -> tuple[Any, Any]:
    """Both values without what they have in common: all that `carry_over` needs."""
    old, new = _by_key(before), _by_key(after)
    if old is None or new is None or type(before) is not type(after):
        return before, after
    same = {key for key in old.keys() & new.keys() if old[key] == new[key]}
    old, new = ({key: value for key, value in side.items() if key not in same} for side in (old, new))
    if isinstance(before, list):
        return list(old.values()), list(new.values())
    for key in old.keys() & new.keys():
        old[key], new[key] = differing(old[key], new[key])
    return old, new


def in_words(before: Any, after: Any, name: str = "") -> Iterator[str]:
    """Each difference, such as "rifle fired 3 to 2"."""
    old, new = _by_key(before), _by_key(after)
    if old is not None and new is not None:
        for key in old | new:
            yield from in_words(old.get(key), new.get(key), f"{name} {key.replace('_', ' ')}".strip())
    elif before != after:
        yield f"{name} {before} to {after}" if type(before) is type(after) is int else f"{name} changed"


def _by_key(value: Any) -> dict[str, Any] | None:
    """A mapping as it is, and a list of items by their distinct keys or names."""
    if isinstance(value, dict):
        return value
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        keyed = {str(item.get("key", item.get("name"))): item for item in value}
        if len(keyed) == len(value):
            return keyed
    return None
