"""Refusing what unpacks to far more than any real document does."""

from romansh_id.errors import InputError
from romansh_id.files.source import Source

MOST_BYTES = 100_000_000  # of markup that is parsed at once
MOST_GROWTH = 100  # times. Real text grows about fivefold when it is unpacked.


def refuse_large(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"{name} unpacks to more than the limit of {MOST_BYTES // 10**6} MB")


def refuse_growth(name: str, packed: int, unpacked: int) -> None:
    """For what is read piece by piece, and so may be as large as its packed size makes likely."""
    if unpacked > max(MOST_BYTES, MOST_GROWTH * packed):
        raise InputError(
            f"{name} unpacks to more than the limit: "
            f"{MOST_BYTES // 10**6} MB, or {MOST_GROWTH} times its size if that is more"
        )


def refuse_bomb(source: Source) -> None:
    """Unpack a .gz or .zst once without keeping it, which also finds one that is cut short."""
    if source.path and source.compression and not source.is_pipe:
        packed, unpacked = source.path.stat().st_size, 0
        for block in source.blocks():
            unpacked += len(block)
            refuse_growth(source.name, packed, unpacked)


def whole_bytes(source: Source) -> bytes:
    data = bytearray()
    for block in source.blocks():
        data += block
        refuse_large(source.name, len(data))
    return bytes(data)
