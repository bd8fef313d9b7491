"""Sets and counts of 64-bit keys in flat arrays: looked up a whole array at a time, and usable from a mapped file."""

from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
from numpy.typing import ArrayLike, NDArray

Keys = NDArray[np.uint64]
MISSING = -1
_LAST = np.iinfo(np.uint64).max


def combine(*parts: ArrayLike) -> Keys:
    """One evenly spread key for each row of these integer columns (the mixer is SplitMix64's)."""
    keys = np.full(np.broadcast_shapes(*map(np.shape, parts)) or 1, 0x9E3779B97F4A7C15, np.uint64)
    for part in parts:
        keys += np.asarray(part).astype(np.uint64, copy=False)
        keys *= np.uint64(0xBF58476D1CE4E5B9)
        keys ^= keys >> np.uint64(29)
        keys *= np.uint64(0x94D049BB133111EB)
        keys ^= keys >> np.uint64(32)
    return keys


def hash_string(string: str) -> int:
    return int.from_bytes(blake2b(string.encode("utf-8", "surrogatepass"), digest_size=8).digest())


@dataclass(frozen=True)
class KeyIndex:
    """Numbers evenly spread keys in sorted order. A key's top bits say where to look, which saves a binary search."""

    keys: Keys
    """Ends with the largest possible key, which stops every scan."""
    buckets: NDArray[np.int32]

    @classmethod
    def of(cls, keys: Keys) -> "KeyIndex":
        return Tally.of(keys).index

    def __len__(self) -> int:
        return len(self.keys) - 1

    def find(self, keys: Keys) -> NDArray[np.intp]:
        """Each key's number, or MISSING."""
        places = self.buckets[_bucket_of(keys, len(self.buckets))].astype(np.intp)
        behind = np.flatnonzero(self.keys[places] < keys)
        while len(behind):
            places[behind] += 1
            behind = behind[self.keys[places[behind]] < keys[behind]]
        return np.where(self.keys[places] == keys, places, MISSING)

    def has(self, keys: Keys) -> NDArray[np.bool_]:
        return self.find(keys) != MISSING


@dataclass(frozen=True)
class Tally:
    index: KeyIndex
    counts: NDArray[np.int32]
    """Ends with a zero, which MISSING picks."""

    @classmethod
    def of(cls, keys: Keys) -> "Tally":
        distinct, counts = np.unique(keys, return_counts=True)
        size = 2 << (len(distinct) // 2).bit_length()
        filled = np.bincount(_bucket_of(distinct, size), minlength=size).astype(np.int32)
        index = KeyIndex(np.append(distinct, np.uint64(_LAST)), np.cumsum(filled, dtype=np.int32) - filled)
        return cls(index, np.append(counts, 0).astype(np.int32))

    def __getitem__(self, keys: Keys) -> NDArray[np.int32]:
        return self.counts[self.index.find(keys.ravel())].reshape(keys.shape)


def _bucket_of(keys: Keys, buckets: int) -> NDArray[np.int64]:
    return (keys >> np.uint64(65 - buckets.bit_length())).view(np.int64)
