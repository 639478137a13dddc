"""Many sets of small numbers at once. A column is one set, and its rows are 64-bit words."""

import numpy as np
from numpy.typing import NDArray

from bots.positions import Flags, Integers

WORD = 64

Bitsets = NDArray[np.uint64]

# For each byte, the places of its set bits, lowest first.
_NTH_BIT = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable").astype(np.uint8)


def pack(members: Flags) -> Bitsets:
    """A set for each row of flags. A row is a whole number of words long."""
    packed = np.ascontiguousarray(np.packbits(members, axis=1, bitorder="little"))
    return np.ascontiguousarray(packed.view("<u8").T)


def sizes(sets: Bitsets) -> Integers:
    return np.asarray(np.bitwise_count(sets).sum(axis=0, dtype=np.uint16), np.int64)


def nth_members(sets: Bitsets, ranks: Integers) -> Integers:
    """The member of each set that has this many below it. Meaningless if there is none."""
    word, rank, start = sets[0], ranks.astype(np.uint16), np.zeros(len(ranks), np.uint16)
    for following in sets[1:]:
        below = np.bitwise_count(word)
        beyond = rank >= below
        word = word ^ (word ^ following) * beyond
        rank -= below * beyond
        start += beyond * np.uint16(WORD)
    for half in (32, 16, 8):
        below = np.bitwise_count(word & np.uint64((1 << half) - 1))
        beyond = rank >= below
        shift = beyond * np.uint8(half)
        word = word >> shift
        rank -= below * beyond
        start += shift
    place = _NTH_BIT.take(word.astype(np.uint8) * np.uint16(8) + (rank & 7))
    return np.asarray(start + place, np.int64)
