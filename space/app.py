"""The demo. GRADIO_SERVER_PORT and GRADIO_SERVER_NAME say where it listens."""

import argparse
from pathlib import Path

from romansh_id.errors import needs_extra, reported

with reported(), needs_extra("demo"):
    from romansh_id.demo.app import launch

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", metavar="FOLDER_OR_ID", help="another model than the package's")
    with reported():
        launch(Path(__file__).resolve().parent, parser.parse_args().model)
