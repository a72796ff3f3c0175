"""Which games exist."""

from limitx._base.errors import NotationError, quoted
from limitx._model.family import Family
from limitx._model.rules import Rules
from limitx._model.spelling import folded

GAMES: tuple[str, ...] = ()
DEFAULT_GAME = "limit"

_FAMILIES: dict[str, Family] = {}
_RULES: dict[str, Rules] = {}  # by name and by title, folded


def register(*added: Family) -> None:
    global GAMES
    for family in added:
        for rules in family.games:
            _FAMILIES.setdefault(rules.game, family)
            for name in rules.game, rules.title:
                _RULES.setdefault(folded(name), rules)
    GAMES = tuple(_FAMILIES)


def families() -> list[Family]:
    return list(dict.fromkeys(_FAMILIES.values()))


def family_of(rules: Rules) -> Family:
    return _FAMILIES[rules.game]


def rules_of(name: object) -> Rules:
    """The usual rules of the game that has this name or title."""
    rules = (_RULES.get(name) or _RULES.get(folded(name))) if isinstance(name, str) else None
    if rules is None:
        raise NotationError(f"there is no game {quoted(name)}; the games are {', '.join(GAMES)}")
    return rules
