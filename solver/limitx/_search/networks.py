"""The network file (.lxn).

In order: the magic bytes; the format and the header's length, as little-endian 32-bit integers;
the header, in JSON; the weights, which only the game's core understands; and a SHA-256 of all that.
The weights are floats, unless the header has "bits": see csrc/common/kernels/packing.h.
"""

import hashlib
import json
import os
import struct
from contextlib import suppress
from typing import Any, BinaryIO, NamedTuple, TypeGuard

from limitx._base.errors import FileError, located
from limitx._base.files import FilePath, read_bytes, replacing
from limitx._model.options import FAST
from limitx._search._packing import RUN, unpacked

NETWORK_FORMAT = 2
MAX_NETWORK_BYTES = 64 << 20
ALL_RULES = "all"
FLOAT_BITS = 32
BITS = (8, 16, FLOAT_BITS)

_MAGIC = b"\x89LIMITX\n"
_PREFIX = struct.Struct("<8sII")
_CHECKSUM_BYTES = 32


class Network(NamedTuple):
    game: str
    layout: int  # the version of the features that the weights were trained on
    shape: dict[str, int]
    command: str  # that made it
    games: int  # played in training so far
    weights: bytes
    # Format 1 has none of these. A family's `upgraded` fills them in.
    activation: str
    rules: dict[str, Any] | str  # that it learnt, as a game file states them; or ALL_RULES
    search: dict[str, float]  # the constants that were fitted to it, by name
    bits: int = FLOAT_BITS  # of each weight in the file; `weights` are floats all the same


def shipped_network(game: str) -> str:
    return os.path.join(os.path.dirname(os.path.dirname(__file__)), "networks", f"{game}.lxn")


def is_own(network: FilePath | None) -> TypeGuard[FilePath]:
    """Whether it is a user's file, rather than one that ships."""
    return network is not None and network != FAST


def network_path(game: str, network: str | None) -> str:
    """Of a user's network, or of one that ships. A game without a fast one has only the other."""
    if is_own(network):
        return os.fspath(network)
    fast = shipped_network(f"{game}-{FAST}")
    return fast if network and os.path.exists(fast) else shipped_network(game)


def shipped_checksums() -> list[str]:
    folder = os.path.dirname(shipped_network(""))
    names = sorted(name for name in os.listdir(folder) if name.endswith(".lxn"))
    return [network_checksum(os.path.join(folder, name)) for name in names]


def network_bytes(network: Network) -> bytes:
    fields = network._asdict()
    weights = fields.pop("weights")
    if network.bits != FLOAT_BITS:
        fields["count"], weights = len(weights) * 8 // FLOAT_BITS, _packed(weights, network.bits)
    header = json.dumps(fields).encode()
    body: bytes = _PREFIX.pack(_MAGIC, NETWORK_FORMAT, len(header)) + header + weights
    return body + hashlib.sha256(body).digest()


def _packed(floats: bytes, bits: int) -> bytes:
    import numpy as np

    weights = np.frombuffer(floats, "<f4")
    weights = np.pad(weights, (0, -len(weights) % RUN)).reshape(-1, RUN)
    runs = np.empty(len(weights), [("step", "<f4"), ("steps", f"<i{bits // 8}", RUN)])
    runs["step"] = np.abs(weights).max(axis=1) / (2 ** (bits - 1) - 1)
    runs["steps"] = np.rint(weights / np.maximum(runs["step"], np.finfo("f4").tiny)[:, None])
    return runs.tobytes()


def write_network(network: Network, path: FilePath) -> None:
    with replacing(path) as file:
        file.write(network_bytes(network))


def read_network(path: FilePath) -> Network:
    contents = read_bytes(path, MAX_NETWORK_BYTES)
    with located(path):
        return parse_network(contents)


def is_network(file: BinaryIO) -> bool:
    return file.read(len(_MAGIC)) == _MAGIC


def network_checksum(path: FilePath) -> str:
    return checksum_in(read_bytes(path, MAX_NETWORK_BYTES))


def checksum_in(contents: bytes) -> str:
    return contents[-_CHECKSUM_BYTES:].hex()


def parse_network(contents: bytes) -> Network:
    if len(contents) < _PREFIX.size or not contents.startswith(_MAGIC):
        raise FileError("this is not a limitx network file")
    _, version, header_length = _PREFIX.unpack_from(contents)
    if not 1 <= version <= NETWORK_FORMAT:
        raise FileError(
            f"the network has format {version}, but this version of limitx reads up to format "
            f"{NETWORK_FORMAT}; upgrade limitx"
        )
    body, checksum = contents[:-_CHECKSUM_BYTES], contents[-_CHECKSUM_BYTES:]
    if hashlib.sha256(body).digest() != checksum:
        raise FileError("the network is damaged: its checksum does not match")
    weights_start = _PREFIX.size + header_length
    try:
        header = json.loads(body[_PREFIX.size : weights_start])
    except (ValueError, RecursionError):
        header = None
    if version == 1 and isinstance(header, dict):
        header |= {"activation": "", "rules": {}, "search": {}}
    match header:
        case {
            "game": str(game),
            "layout": int(layout),
            "shape": dict(shape),
            "command": str(command),
            "games": int(games),
            "activation": str(activation),
            "rules": dict() | str() as rules,
            "search": dict(search),
        } if _all_are(shape, int) and _all_are(search, int, float):
            weights, bits = body[weights_start:], header.get("bits", FLOAT_BITS)
            with suppress(ValueError, TypeError, OverflowError, KeyError):
                weights = (
                    weights if bits == FLOAT_BITS else unpacked(weights, bits, header["count"])
                )
                return Network(
                    game, layout, shape, command, games, weights, activation, rules, search, bits
                )
    raise FileError("the network is damaged: its header cannot be read")


def _all_are(numbers: dict[str, Any], *kinds: type) -> bool:
    return all(type(number) in kinds for number in numbers.values())
