"""Refusing what unpacks to far more than any real file does."""

from pathlib import Path
from zipfile import ZipFile, is_zipfile

from romansh_id.errors import InputError
from romansh_id.formats.decoding import whole_lines
from romansh_id.formats.input_file import InputFile

MOST_BYTES = 100_000_000  # of markup that is parsed at once
MOST_GROWTH = 100  # times. Real text grows about fivefold when it is unpacked.


def refuse_large(name: str, size: int, most: float = 0) -> None:
    most = max(most, MOST_BYTES)
    if size > most:
        raise InputError(f"{name} unpacks to more than the limit of {most / 10**6:,.0f} MB")


def refuse_bomb(file: InputFile) -> None:
    """Unpack a .gz or .zst once without keeping it, which also finds one that is cut short."""
    if file.compression and not file.is_pipe:
        most, unpacked = MOST_GROWTH * file.size, 0
        for block in file.blocks():
            unpacked += len(block)
            refuse_large(file.name, unpacked, most)


def whole_bytes(file: InputFile) -> bytes:
    data = bytearray()
    for block in file.blocks():
        data += block
        refuse_large(file.name, len(data))
    return bytes(data)


def whole_text(file: InputFile) -> str:
    refuse_large(file.name, file.on_disk().stat().st_size)
    return "".join(whole_lines(file))


def size_within_zip(path: Path) -> int:
    """Of xlsx, ods, docx and odt. Other files are what they seem."""
    if not is_zipfile(path):
        return path.stat().st_size
    with ZipFile(path) as archive:
        return sum(member.file_size for member in archive.infolist())
