"""The rules of a game, as a value."""

import json
from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Rules:
    """A family's subclass adds what differs between its games. Equal rules share an engine."""

    game: str  # as files and commands name it
    title: str  # as on the box

    def to_dict(self) -> dict[str, Any]:
        """All that bears on play, as plain JSON values."""
        data: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        del data["game"], data["title"]
        return data
