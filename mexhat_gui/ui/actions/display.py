"""The actions that set the theme, the font size and the visible panels."""

from collections.abc import Iterator
from functools import partial

from mexhat_gui.ui.actions.context import ActionContext
from mexhat_gui.ui.style.theme import THEMES
from mexhat_gui.ui.widgets.action_map import ActionSpec


def create_display_actions(context: ActionContext) -> Iterator[ActionSpec]:
    """Yield the last groups of the View menu."""
    preferences, page, menu = context.preferences, context.editor_page, "&View"

    def shift_zoom(step_count: int | None) -> None:
        preferences.shift_zoom("presentation_zoom" if context.presenter.view else "zoom", step_count)

    def is_current_theme(name: str) -> bool:
        return preferences.values.theme == name

    def is_motion_reduced() -> bool:
        return preferences.values.reduced_motion

    def toggle_reduced_motion() -> None:
        preferences.update_values(reduced_motion=not is_motion_reduced())

    yield ActionSpec("panel", f"{menu}|", "Parameters", page.toggle_panel, ("Ctrl+P",), lambda: page.has_panel)
    yield ActionSpec("increase_font", f"{menu}|", "Larger font", partial(shift_zoom, 1), ("Ctrl++", "Ctrl+="))
    yield ActionSpec("decrease_font", menu, "Smaller font", partial(shift_zoom, -1), ("Ctrl+-",))
    yield ActionSpec("reset_font", menu, "Default font size", partial(shift_zoom, None), ("Ctrl+0",))
    for name, theme in THEMES.items():
        select_theme, is_checked = partial(preferences.update_values, theme=name), partial(is_current_theme, name)
        yield ActionSpec(f"theme_{name}", f"{menu}/Theme", theme.title, select_theme, checked=is_checked)
    yield ActionSpec("reduced_motion", menu, "Reduced motion", toggle_reduced_motion, checked=is_motion_reduced)
