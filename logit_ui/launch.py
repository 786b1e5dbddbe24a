"""The `logit-lab` command."""

import argparse
import importlib
import threading
from collections.abc import Sequence

from streamlit.web import cli

from logit_ui.hosts import LOCAL_NAMES, is_loopback
from logit_ui.paths import SITE


def streamlit_arguments(arguments: Sequence[str] | None = None) -> list[str]:
    parser = argparse.ArgumentParser(prog="logit-lab", description="Start Logit Lab and open it in a browser.")
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default: this computer only)")
    parser.add_argument("--port", type=int, help="port to listen on (default: 8501, or the next free one)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args(arguments)

    flags = [f"--server.address={options.host}", f"--server.headless={options.no_browser}"]
    if options.port is not None:
        flags.append(f"--server.port={options.port}")
    if not is_loopback(options.host):
        # Others reach this computer under names that it cannot know. Naming one address also keeps
        # Streamlit from asking an outside service for the public one.
        flags += ["--server.allowedHosts=*", "--browser.serverAddress=localhost"]
    elif options.host not in LOCAL_NAMES:
        flags.append(f"--server.allowedHosts={options.host}")
    return ["run", str(SITE / "app.py"), *flags]


def main() -> None:
    arguments = streamlit_arguments()
    # The numerical libraries load while the server and the browser start.
    threading.Thread(target=importlib.import_module, args=["logit_core"], daemon=True).start()
    cli.main(arguments, prog_name="logit-lab")


if __name__ == "__main__":
    main()
