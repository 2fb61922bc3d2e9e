"""The Help menu, and the gallery of examples."""

from collections.abc import Iterator
from functools import partial

from mexhat_gui.ui.actions.context import ActionContext
from mexhat_gui.ui.widgets.action_map import ActionSpec
lazy from mexhat_gui.ui.dialogs.about import AboutDialog
lazy from mexhat_gui.ui.dialogs.gallery import GalleryDialog
lazy from mexhat_gui.ui.dialogs.help import HelpDialog


def create_help_actions(context: ActionContext) -> Iterator[ActionSpec]:
    """Yield the actions that open the gallery, the list of keys, the manual and the About dialog."""
    parent, menu = context.parent_widget, "&Help"

    def show_gallery() -> None:
        GalleryDialog(parent, context.document.open_bundled).show()

    def show_shortcuts() -> None:
        HelpDialog.from_shortcuts(parent, context.action_map).show()

    def show_manual_page(title: str, file_name: str) -> None:
        HelpDialog.from_manual_page(parent, title, file_name).show()

    def show_about() -> None:
        AboutDialog(parent).show()

    yield ActionSpec("gallery", "E&xamples", "Gallery…", show_gallery, ("Ctrl+G",), tip="Lectures and examples")
    yield ActionSpec("keys", menu, "Keys", show_shortcuts, ("?",))
    for name, title, file_name, keys in (
        ("equations", "The equations", "models.md", ("F1",)),
        ("manual", "Using the window", "window.md", ()),
        ("homework", "Checking homework", "homework.md", ()),
        ("lecturing", "Lecturing", "lecturing.md", ()),
    ):
        yield ActionSpec(name, menu, title, partial(show_manual_page, title, file_name), keys)
    yield ActionSpec("about", f"{menu}|", "About Mexhat", show_about)
