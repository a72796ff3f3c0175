"""JSON within the limits of a game file, and what is wrong with text that is not."""

import json
import re
from typing import Any

from limitx._base.errors import FileError, quoted

MAX_FILE_BYTES = 1 << 20
MAX_NESTING = 16

_TOO_DEEP = f"the JSON is nested deeper than the limit of {MAX_NESTING} levels"
_OPENINGS = ("{", "[", "/", "#", "\uff5b")  # of JSON, or of an attempt at it
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d\u201e\xab\xbb"
_STRAIGHTEN = 'JSON needs straight double quotes ("), not'

# Each cause shows at the place of the error.
_CAUSES = (
    (r"//|/\*|#", 'JSON allows no comments; put remarks in "notes"'),
    (f"[{_CURLY_QUOTES}]", f"{_STRAIGHTEN} curly quotes"),
    (r"['`]", f"{_STRAIGHTEN} single quotes"),
    (r"[\uff01-\uff5e\u3001]", "outside quotes, JSON allows no full-width characters"),
    (r"[^\S \t\r\n]|[\u200b-\u200f\u2060\ufeff]", "this is a special space; type a plain one"),
    (r"(None|True|False|NULL|TRUE|FALSE)\b", "JSON spells these null, true and false"),
    (r"\s*\Z", "the text stops short; a closing bracket is missing, or the file was cut off"),
)


def parse_json(text: str | bytes, kind: str = "game file") -> Any:
    """The value in `text`, which may give no key twice. Messages call the text a `kind`."""
    if len(text) > MAX_FILE_BYTES:
        raise too_large(text, "text", kind)
    if isinstance(text, str):
        text = text.removeprefix("\ufeff")
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise FileError("it is empty; an empty Limit board is written {}") from None
        raise _foreign(text, kind) or FileError(_describe(error)) from None
    except UnicodeDecodeError as error:
        not_unicode = FileError(f"byte {error.start + 1}: not Unicode text; save it as UTF-8")
        raise _foreign(text, kind) or not_unicode from None
    except RecursionError:
        raise FileError(_TOO_DEEP) from None
    except ValueError:
        raise FileError("broken JSON: a number has too many digits") from None
    check_nesting(data)
    return data


def too_large(text: str | bytes, noun: str, kind: str = "game file") -> FileError:
    limit = f"the {noun} is larger than the limit of {MAX_FILE_BYTES >> 20} MB"
    return FileError(f"{limit}, and is not a {kind}" if _foreign(text, kind) else limit)


def check_nesting(data: Any) -> None:
    level = [data] if type(data) in (list, dict) else []
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent if type(parent) is list else parent.values())
            if type(child) is list or type(child) is dict
        ]
        if not level:
            return
    raise FileError(_TOO_DEEP)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise FileError(f"the key {quoted(key)} is given twice")
        data[key] = value
    return data


def _foreign(text: str | bytes, kind: str) -> FileError | None:
    """The error for a picture, a spreadsheet or anything else that never tried to be JSON."""
    head = text[:1000]
    if isinstance(head, bytes):
        head = head.decode(json.detect_encoding(head), "replace")
    head = head.replace("\ufeff", "").lstrip()
    if head.startswith("{\\rtf"):
        return FileError(f"this is rich text, not a {kind}; save it as plain text")
    if head.startswith("```"):
        return FileError(f"a {kind} is bare JSON; remove the lines of backticks around it")
    if not head or head.startswith(_OPENINGS):
        return None
    return FileError(f"this is not a {kind}, which is JSON text in UTF-8 and begins with {{")


def _describe(error: json.JSONDecodeError) -> str:
    found = error.doc[error.pos : error.pos + 20].splitlines()
    near = quoted(found[0]) if found else "the end"
    return f"line {error.lineno}, column {error.colno}: broken JSON at {near}: {_cause(error)}"


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    # Python blames the bracket up to 3.12, and the comma from then on.
    if re.match(r",\s*([\]}]|\Z)", after) or (before.endswith(",") and after[:1] in ("]", "}")):
        return "JSON allows no trailing comma; remove the comma after the last item"
    for pattern, cause in _CAUSES:
        if re.match(pattern, after):
            return cause
    unclosed = error.msg.startswith(("Unterminated", "Invalid control"))
    # Text that a curly quote was meant to close runs on to the next straight one.
    last_text = after if error.msg.startswith("Unterminated") else before.rstrip('"').split('"')[-1]
    if (unclosed or after[0].isalnum()) and any(mark in last_text for mark in _CURLY_QUOTES):
        return f"{_STRAIGHTEN} curly quotes"
    if unclosed:
        return "a closing quote is missing, or there is a tab or a line break between quotes"
    if error.msg.startswith("Extra data"):
        return "more follows the closing bracket; each game needs a file or a batch line of its own"
    if error.msg.startswith("Invalid \\"):
        return "a backslash between quotes must be doubled"
    if after[0] in '"[{' and error.msg.startswith("Expecting ','"):
        return "a comma is missing before this"
    if after[0].isalnum() or (after[0] == "-" and before[-1:].isdecimal()):
        return 'keys, tiles and cells need double quotes around them, as in "A1": "1-2-3"'
    return error.msg
