"""Reads weights of 8 or 16 bits, which takes too long in Python for a hint to wait for."""

RUN: int  # weights that share a step

def unpacked(packed: bytes | memoryview, bits: int, count: int) -> bytes:
    """`count` floats. Raises ValueError unless `packed` holds just so many."""
