"""What opening a file would give, for `hextable inspect`."""

import base64
from collections import Counter
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from pyrules.files import archive, character, documents, house_rules, uvtt
from pyrules.files.pictures import picture_size
from pyrules.kit.refusal import Refusal
from pyrules.table.mapping.records import Scene
from pyrules.table.records import Character, Settings
from pyrules.table.session import Session

_PICTURES = (".png", ".jpg", ".jpeg", ".webp")


def describe(session: Session, path: Path) -> object:
    """Values for `msgspec.json.encode`. A file's name says what it is meant to be; failing that, its content."""
    suffix = path.suffix.lower()
    with path.open("rb") as file:
        is_zip = file.read(2) == b"PK"
    if is_zip or suffix in (".hextable", ".zip"):
        return _campaign(session, path)
    documents.check_size(path.stat().st_size, "The file", uvtt.MOST_FILE_BYTES)
    data = path.read_bytes()
    if suffix in _PICTURES:
        documents.check_size(len(data), "The picture", archive.MOST_PICTURE_BYTES)
        return {"kind": "picture", "size": picture_size(data)}
    if suffix == ".toml":
        rules = house_rules.read_file(documents.as_text(data, house_rules.WHAT, house_rules.MOST_BYTES))
        changed = house_rules.set_house_rules(session, rules, rules.game).values
        return {"kind": "house rules", "game": rules.game, "house_rules": dict(sorted(changed.items()))}
    if suffix.endswith("vtt") or b'"resolution"' in data:
        return uvtt.read_map(data)
    if suffix == ".json":
        return _character(session, documents.as_text(data, character.WHAT, character.MOST_BYTES))
    raise Refusal(f"{path.name} is not a campaign, a character, house rules, a picture or a Universal VTT map.")


def _campaign(session: Session, path: Path) -> dict[str, Any]:
    file = archive.read_campaign(session, path)
    records = sorted(file.records, key=lambda record: record.id)
    settings = next(record for record in records if isinstance(record, Settings))
    return {
        "kind": "campaign",
        "version": file.version,
        "name": settings.name,
        "game": settings.game,
        "house_rules": dict(sorted(settings.house_rules.items())),
        "scenes": [record.name for record in records if isinstance(record, Scene)],
        "characters": [record.name for record in records if isinstance(record, Character)],
        "records": dict(sorted(Counter(type(record).__name__.lower() for record in records).items())),
        "pictures": dict(sorted(file.pictures.items())),
        "missing_pictures": file.missing_pictures,
    }


def _character(session: Session, text: str) -> dict[str, Any]:
    file = character.read_file(text)
    fields = asdict(character.new_character(session, file, file.game))
    try:
        portrait = picture_size(base64.b64decode(file.portrait)) if file.portrait else None
    except ValueError:
        raise Refusal("The portrait in the character file is damaged.") from None
    return {"kind": "character", "game": file.game, **fields, "portrait": portrait}
