"""Refusing files that unpack to far more than they seem."""

from pathlib import Path
from zipfile import BadZipFile, ZipFile

from romansh_id.errors import InputError


def unpacked_size(path: Path) -> int:
    """The bytes inside a zip, which xlsx, ods, docx and odt are. Other files are what they seem."""
    try:
        with ZipFile(path) as archive:
            return sum(member.file_size for member in archive.infolist())
    except BadZipFile:
        return path.stat().st_size


def refuse_large_zip(path: Path, name: str, most_bytes: int) -> None:
    if unpacked_size(path) > most_bytes:
        raise InputError(f"{name} unpacks to more than the limit of {most_bytes // 10**6:,} MB")
