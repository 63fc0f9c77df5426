"""Reading a stored JSON document that states its `format`."""

import json
from pathlib import Path
from typing import Any

from romansh_id.errors import InputError


def read_versioned(path: Path, newest: int, what: str) -> dict[str, Any]:
    """Refuse a file that is not `what`, or that a later release wrote."""
    try:
        document = json.loads(path.read_bytes())
        newer = document["format"] > newest
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged, or is not {what}") from error
    if newer:
        raise InputError(
            f"{path} has the newer format {document['format']}, and this release reads formats "
            f"up to {newest}: upgrade romansh-id"
        )
    return document
