"""The network file (.lxn).

In order: the magic bytes; the format and the header's length, as little-endian 32-bit integers;
the header, in JSON; the weights, which only the game's core understands; and a SHA-256 of all that.
"""

import hashlib
import json
import os
import struct
from typing import Any, BinaryIO, NamedTuple

from limitx._base.errors import FileError, located
from limitx._base.files import FilePath, read_bytes, replacing

NETWORK_FORMAT = 2
MAX_NETWORK_BYTES = 64 << 20
ALL_RULES = "all"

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


def shipped_network(game: str) -> str:
    return os.path.join(os.path.dirname(os.path.dirname(__file__)), "networks", f"{game}.lxn")


def shipped_checksums() -> list[str]:
    folder = os.path.dirname(shipped_network(""))
    names = sorted(name for name in os.listdir(folder) if name.endswith(".lxn"))
    return [network_checksum(os.path.join(folder, name)) for name in names]


def network_bytes(network: Network) -> bytes:
    fields = network._asdict()
    del fields["weights"]
    header = json.dumps(fields).encode()
    body = _PREFIX.pack(_MAGIC, NETWORK_FORMAT, len(header)) + header + network.weights
    return body + hashlib.sha256(body).digest()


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
            weights = body[weights_start:]
            return Network(game, layout, shape, command, games, weights, activation, rules, search)
    raise FileError("the network is damaged: its header cannot be read")


def _all_are(numbers: dict[str, Any], *kinds: type) -> bool:
    return all(type(number) in kinds for number in numbers.values())
