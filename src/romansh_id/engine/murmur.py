"""MurmurHash3 of UTF-8, as scikit-learn's HashingVectorizer takes it, for compiled loops."""

from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import inlined, low_product, unsigned

_U32 = 0xFFFFFFFF


@inlined
def append_utf8(utf8: Array, at: int, letter: int) -> int:
    if letter < 0x80:
        utf8[unsigned(at)] = letter
        return at + 1
    more = 1 if letter < 0x800 else 2 if letter < 0x10000 else 3
    utf8[at] = (0xFF80 >> more | letter >> 6 * more) & 0xFF
    for byte in range(1, more + 1):
        utf8[at + byte] = 0x80 | letter >> 6 * (more - byte) & 0x3F
    return at + more + 1


@inlined
def _block_at(utf8: Array, at: int) -> int:
    block = 0
    for byte in range(4):
        block |= int(utf8[unsigned(at + byte)]) << 8 * byte
    return block


@inlined
def _scramble(block: int) -> int:
    block = low_product(block, 0xCC9E2D51, _U32)
    return low_product(block << 15 | block >> 17, 0x1B873593, _U32)


@inlined
def murmur(utf8: Array, start: int, end: int) -> int:
    """The absolute value of the hash of these bytes. `utf8` has room for four more."""
    state, at = 0, start
    while end - at >= 4:
        state ^= _scramble(_block_at(utf8, at))
        state = (((state << 13 | state >> 19) & _U32) * 5 + 0xE6546B64) & _U32
        at += 4
    state ^= _scramble(_block_at(utf8, at) & (1 << 8 * (end - at)) - 1) ^ (end - start)
    state = low_product(state ^ state >> 16, 0x85EBCA6B, _U32)
    state = low_product(state ^ state >> 13, 0xC2B2AE35, _U32)
    state ^= state >> 16
    return min(state, _U32 + 1 - state)
