"""Network files as earlier versions wrote them."""

import hashlib
import json
import struct

import numpy as np


def write_format_1(path, name, layout, shape, weights):
    header = {"game": name, "layout": layout, "shape": shape, "command": "", "games": 0, "rules": 1}
    text = json.dumps(header).encode()
    body = b"\x89LIMITX\n" + struct.pack("<II", 1, len(text)) + text + weights
    path.write_bytes(body + hashlib.sha256(body).digest())


def patterned(count):
    return ((np.arange(count) ** 2 % 1009 - 504) / 4096).astype("<f4")
