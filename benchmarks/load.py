"""A class on one process, over loopback. Each user is a websocket that speaks Streamlit's protocol.

A user changes a setting about every three seconds. The time is from sending the change to the
end of the script, when the page's last part has arrived. Every run is bounded in users and seconds.
"""

import asyncio
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from urllib.parse import urlencode, urlparse

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.browser import baseline
from benchmarks.choosing import LARGEST_SEARCH
from benchmarks.harness import MemoryWatch, Server, serving
from benchmarks.report import Row
from logit_core.settings.model import ALPHAS
from logit_ui.paths import PAGES

PAUSE = 3.0
SECONDS = 15
P95 = 0.5
CLASS_SIZES = (3, 6, 10, 15, 20, 30, 45, 60, 90)
SOAK_RUNS = 5_000
LONGEST_RUN = 120
LARGEST_SWEEP = "/?dataset=blobs&rows=200000&classes=10&multiclass=ovo&sweep=alpha&degree=8"

Visit = Callable[[random.Random], tuple[str, str]]  # → page, query


@dataclass
class Tally:
    times: list[float] = field(default_factory=list)
    errors: int = 0

    @property
    def p95(self) -> float:
        return float(np.quantile(self.times, 0.95))


def our_visits(user: int) -> Visit:
    """Each user keeps a seed of their own, and stays on a page for a few changes."""
    settings: dict[str, object] = {"seed": user}
    page = ""

    def visit(chance: random.Random) -> tuple[str, str]:
        nonlocal page
        if not page or chance.random() < 0.25:
            page = chance.choice([name for name in PAGES if name != "lessons"])
        options = {"degree": range(1, 7), "alpha": ALPHAS[12:32], "noise": (0.1, 0.15, 0.2, 0.3, 0.35, 0.4)}
        name = chance.choice(list(options))
        settings[name] = chance.choice(options[name])
        return page.removeprefix("playground"), urlencode(settings)

    return visit


def plain_visits(user: int) -> Visit:
    return lambda chance: ("", f"seed={chance.randrange(10**6)}")


def heavy_visits(link: str) -> Visit:
    """The same link again and again, with a new seed so that nothing is cached."""
    parts = urlparse(link)
    return lambda chance: (parts.path.strip("/"), f"{parts.query}&seed={chance.randrange(10**6)}")


def connected(server: Server) -> connect:
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    return connect(address, max_size=None, compression=None, proxy=None, ping_interval=None, open_timeout=60)


async def rerun(socket: ClientConnection, page: str, query: str, tally: Tally) -> None:
    message = BackMsg()
    # As the Back button does, which sets the settings from the address.
    message.rerun_script.page_name, message.rerun_script.query_string = page, query
    message.rerun_script.is_history_navigation = True
    started = time.perf_counter()
    await socket.send(message.SerializeToString())
    while True:
        answer = ForwardMsg.FromString(await asyncio.wait_for(socket.recv(decode=False), LONGEST_RUN))
        tally.errors += answer.delta.new_element.HasField("exception")
        if answer.HasField("script_finished") and answer.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            tally.times.append(time.perf_counter() - started)
            return


async def user(
    server: Server, visit: Visit, chance: random.Random, pause: float, going: Callable[[], bool], tally: Tally
) -> None:
    async with connected(server) as socket:
        await asyncio.sleep(chance.uniform(0, pause))
        while going():
            # The pace does not slacken when the server is slow, unless it is slower than the pause.
            await asyncio.gather(rerun(socket, *visit(chance), tally), asyncio.sleep(pause * chance.uniform(0.5, 1.5)))


def lesson(server: Server, visits: Callable[[int], Visit], users: int, heavy_link: str = "", runs: int = 0) -> Tally:
    """A class at work for some seconds; or, with `runs`, as fast as it can for that many.

    With `heavy_link`, one more user keeps opening that link, and is not timed.
    """
    tally, ends, first = Tally(), time.monotonic() + (900 if runs else SECONDS), random.randrange(10**6)

    def going() -> bool:
        return time.monotonic() < ends and not 0 < runs <= len(tally.times)

    async def everyone() -> None:
        heavy = None
        if heavy_link:
            heavy = asyncio.create_task(user(server, heavy_visits(heavy_link), random.Random(first), 0, going, Tally()))
        pause = 0 if runs else PAUSE
        await asyncio.gather(
            *(user(server, visits(first + n), random.Random(n), pause, going, tally) for n in range(users))
        )
        if heavy:
            heavy.cancel()

    asyncio.run(everyone())
    return tally


def most_users(server: Server, visits: Callable[[int], Visit]) -> int:
    lesson(server, visits, 2, runs=40)  # loads the code
    held = 0
    for users in CLASS_SIZES:
        tally = lesson(server, visits, users)
        if tally.errors or tally.p95 > P95:
            break
        held = users
    return held


def p95_row(work: str, tally: Tally, target: float) -> Row:
    ours = f"{len(tally.times)} runs, {tally.errors} errors"
    return Row(f"{work}: p95", ours, "", tally.p95, target, " s", at_most=True)


def rows() -> Iterator[Row]:
    with baseline() as server:
        plain = most_users(server, plain_visits)
    with serving() as server:
        held = most_users(server, our_visits)
        yield Row("Most users with p95 under 0.5 s", "", f"plain app {plain}", held, 60, " users")
        yield p95_row("60 users", lesson(server, our_visits, 60), P95)
        for users in dict.fromkeys([60, max(held, 2)]):
            yield p95_row(f"{users} users and the largest search", lesson(server, our_visits, users, LARGEST_SEARCH), 1)
        yield p95_row("20 users and the largest sweep", lesson(server, our_visits, 20, LARGEST_SWEEP), 1)


def soak_rows() -> Iterator[Row]:
    with serving() as server, MemoryWatch(server.pid) as memory:
        levels, errors = [], 0
        for _ in range(5):
            errors += lesson(server, our_visits, 10, runs=SOAK_RUNS // 5).errors
            levels.append(f"{memory.now():.0f}")
        ours = f"{', '.join(levels)} MB by thousands; {errors} errors"
        yield Row(f"Peak memory over {SOAK_RUNS:,} reruns", ours, "", memory.peak, 1024, " MB", at_most=True)
