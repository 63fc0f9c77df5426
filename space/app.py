"""The demo. GRADIO_SERVER_PORT and GRADIO_SERVER_NAME say where it listens."""

from pathlib import Path

from romansh_id.errors import needs_extra, reported

with reported(), needs_extra("demo"):
    from romansh_id.demo.app import launch

if __name__ == "__main__":
    launch(Path(__file__).resolve().parent)
