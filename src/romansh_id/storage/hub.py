"""Finding a model or dataset that is named by a folder or a Hugging Face Hub id."""

import os
import re
from pathlib import Path

from romansh_id.errors import InputError, needs_extra


def locate(
    name: str | os.PathLike[str], revision: str | None, files: list[str], kind: str = "model"
) -> Path:
    """The folder itself, or a cached folder that holds these files of the Hub repository."""
    folder = Path(name).expanduser()
    if folder.is_dir():
        if revision:
            raise InputError(f"{folder} is a folder, so it has no revision {revision!r}")
        return folder.resolve()
    if not (isinstance(name, str) and re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name)):
        raise InputError(f"{name} is neither a folder nor a Hub id of the form owner/name")
    with needs_extra("hub"):
        from huggingface_hub import snapshot_download
    try:
        return Path(
            snapshot_download(name, repo_type=kind, revision=revision, allow_patterns=files)
        )
    except Exception as error:  # the client passes on its HTTP library's errors
        raise InputError(f"{name} is no folder, and the Hub did not give it: {error}") from error
