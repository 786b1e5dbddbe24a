"""Record the README's animation from the running app."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from benchmarks.browser import SCREEN
from benchmarks.harness import chromium, serving, settle

FILE = Path(__file__).with_name("playground.webp")
HOLD_MS = 1200

# A link, the frames of its scrubber to show, and the milliseconds for each.
SCENES = [
    ("/?sweep=step", [*range(0, 24, 2), *range(24, 60, 4), *range(60, 137, 19)], 110),
    ("/?dataset=spirals&rows=500&degree=1&alpha=1e-5&optimizer=newton&sweep=degree", [*range(7)], 450),
    ("/?rows=150&noise=0.3&degree=9&alpha=1e-6&optimizer=newton&sweep=alpha", [*range(0, 33, 2)], 170),
]


def picture(page: Page, frame: int) -> Image.Image:
    move = "(range, frame) => { range.value = frame; range.dispatchEvent(new Event('input')); }"
    page.get_by_label("Scrub", exact=True).evaluate(move, frame)
    page.wait_for_timeout(60)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def main() -> None:
    pictures, durations = [], []
    with serving() as server, chromium() as browser:
        page = browser.new_page(viewport=SCREEN)
        for path, frames, milliseconds in SCENES:
            page.goto(server.url + path)
            settle(page, 500)
            pictures += [picture(page, frame) for frame in frames]
            durations += [milliseconds] * (len(frames) - 1) + [HOLD_MS]
    # It opens on the fitted model, which is also what a viewer without animation shows.
    fitted = pictures[len(SCENES[0][1]) - 1]
    fitted.save(FILE, save_all=True, append_images=pictures, duration=[HOLD_MS, *durations], loop=0, quality=70)


if __name__ == "__main__":
    main()
