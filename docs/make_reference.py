"""Write docs/settings.md from the table of settings."""

from pathlib import Path

from logit_core.settings.table import SETTINGS

FILE = Path(__file__).with_name("settings.md")
INTRODUCTION = """# Settings

Each is a parameter of a [link](links.md) and a key of a lesson. `make docs` writes this page from the table
in `logit_core/settings/`.
"""


def reference() -> str:
    lines = [INTRODUCTION, "| Name | Default | Accepts | Meaning |", "|---|---|---|---|"]
    for entry in SETTINGS.values():
        default = entry.kind.text(entry.default)
        cells = f"`{entry.name}`", f"`{default}`" * bool(default), entry.kind.accepts, entry.help
        lines.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    FILE.write_text(reference(), encoding="utf-8")
