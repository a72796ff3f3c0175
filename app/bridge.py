"""What the worker calls in Python: the page's requests, with JSON text in and out."""

import json
import json.scanner
import os
import signal
import sys
from types import FrameType
from typing import Any

import limitx
from limitx_cli.playing.search import DEEP_IN_A_BROWSER
from limitx_cli.web import api
from limitx_cli.web.questions import Progress

MAX_BODY_BYTES = api.MAX_BODY_BYTES


class _NetworkMissing(BaseException):
    """Not an Exception, so that the library lets it through."""


def answer(route: str, query: str, body: Any, progress: Progress) -> str:
    """`body` is a JavaScript array of bytes. The reply has one key, which says how it went."""
    question = api.Request(route, json.loads(query), body.to_bytes())
    try:
        return json.dumps({"answer": question.answer(progress, deep=DEEP_IN_A_BROWSER)})
    except limitx.LimitxError as error:
        return json.dumps({"refusal": str(error)})
    except _NetworkMissing as missing:
        return json.dumps({"needs": str(missing)})
    except KeyboardInterrupt:
        return json.dumps({"stopped": True})


def _notice_missing_network(event: str, arguments: tuple[Any, ...]) -> None:
    """Only the library knows which network a request takes, and it tells by opening the file."""
    if event == "open" and str(path := arguments[0]).endswith(".lxn") and not os.path.exists(path):
        raise _NetworkMissing(path)


def _interrupt(_signal: int, frame: FrameType | None) -> None:
    """Lets an import finish, as an extension cannot load twice. The signal keeps coming."""
    while frame and "importlib" not in frame.f_code.co_filename:
        if frame.f_code is api.Request.answer.__code__:
            raise KeyboardInterrupt
        frame = frame.f_back


# On deeply nested input, the scanner in C would overflow the browser's stack, which ends Python.
vars(json.scanner)["make_scanner"] = vars(json.scanner)["py_make_scanner"]
sys.addaudithook(_notice_missing_network)
signal.signal(signal.SIGINT, _interrupt)
