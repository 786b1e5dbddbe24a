"""Whatever takes the place of the user's settings as a whole can be undone in one click."""

from collections.abc import Iterator
from contextlib import contextmanager

from logit_core.settings.table import SETTINGS, Settings
from logit_ui import state, workspace
from logit_ui.workspace import Replaced


@contextmanager
def undoable() -> Iterator[None]:
    """Remember the settings from before the block, if they were the user's work and the block replaces them."""
    before = Replaced(state.settings(), state.page())
    yield
    # Defaults, prepared states and what is tried during a lesson are not worth giving up earlier work for.
    at_hand = Settings(), workspace.current().prepared, state.settings()
    if not before.settings.lecture.lesson and _work_in(before.settings) not in map(_work_in, at_hand):
        workspace.current().replaced = before


def start_from(prepared: Settings) -> None:
    """Adopt a prepared state whole, but for the user's own data, assignment and presenter mode."""
    kept = {"presenter"} | {name for name, entry in SETTINGS.items() if entry.group in ("own", "assignment")}
    with undoable():
        state.adopt(**{name: prepared[name] for name in SETTINGS.keys() - kept})
    if not state.was_refused():
        workspace.current().prepared = state.settings()


def leave_assignment() -> None:
    with undoable():
        state.replace_settings(state.settings().change(task="", locked=None, goal=()))


def restore_work() -> None:
    """Bring back what was replaced. Any work done since takes its place, so that this can be undone too."""
    replaced, workspace.current().replaced = workspace.current().replaced, None
    if replaced:
        with undoable():
            state.replace_settings(replaced.settings.change(presenter=state.settings().lecture.presenter))
        state.go_to(replaced.page)


def _work_in(settings: Settings) -> tuple[object, ...]:
    """Without what only chooses a view."""
    own = {"upload": settings.own.table_id, "painted": settings.own.painting}.get(settings.data.dataset)
    model = settings.form, settings.penalty, settings.training, settings.view.threshold, settings.explaining.pinned
    return settings.data, own, settings.columns, settings.split, settings.assignment, *model
