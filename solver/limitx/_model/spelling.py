"""What people type, reduced to what they mean: no game's notation depends on width or marks."""

import re

# Between numbers. Word processors turn hyphens into dashes, and a Japanese keyboard into U+30FC.
SEPARATORS = (
    r"[\s,;:./\\|_+&*~'\"\[\](){}\-\xb7\xd7\u060c\u2010-\u2015\u2018-\u201e\u2022\u2044\u2212"
    r"\u3001\u3002\u301c\u30fb\u30fc]+"
)

# A spreadsheet takes 9-7-8 for a date in 2008. Any order names the same tile, so none is lost.
_DATE = (
    r"\b(?:20(\d\d)([-/.]\d\d?[-/.]\d\d?)|(\d\d?[-/.]\d\d?[-/.])20(\d\d))\b(?:[ t]0?0:00(?::00)?)?"
)

_LONGEST_NORMALISED = 1000  # characters; the cost is quadratic in a run of accents


def plain(text: str) -> str:
    """In lower case, with full-width characters as ASCII and without invisible ones."""
    if text.isascii() or len(text) > _LONGEST_NORMALISED:
        return text.lower()
    from unicodedata import category, normalize

    return "".join(each for each in normalize("NFKC", text).lower() if category(each) != "Cf")


def folded(name: str) -> str:
    """Only the letters and digits: "To move" and "to_move" are one name."""
    return re.sub(r"[\W_]+", "", plain(name))


def words_in(text: str) -> list[str]:
    return [word for word in re.split(SEPARATORS, plain(text)) if word]


def count_in(value: object) -> int | None:
    """A whole number that is not negative, however it is written."""
    if isinstance(value, str):
        text = plain(value).strip()
        return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        return None
    number: int = value.__index__()
    return number if 0 <= number < 10**9 else None


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def without_dates(text: str) -> str:
    """The tiles that a spreadsheet has turned into dates, as tiles again."""
    return re.sub(_DATE, r"\1\2\3\4", text, flags=re.IGNORECASE)
