"""The objects that actions operate on."""

from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from mexhat_gui.ui.actions.document_controller import DocumentController
from mexhat_gui.ui.actions.exporter import Exporter
from mexhat_gui.ui.actions.import_controller import ImportController
from mexhat_gui.ui.presentation.controller import PresentationController
from mexhat_gui.ui.state.playback import PlaybackController
from mexhat_gui.ui.state.preferences import Preferences
from mexhat_gui.ui.state.session import Session
from mexhat_gui.ui.widgets.action_map import ActionMap
from mexhat_gui.ui.widgets.editor_page import EditorPage
from mexhat_gui.ui.widgets.notification_bar import NotificationBar
from mexhat_gui.ui.widgets.stage_grid import StageGrid


@dataclass(frozen=True, kw_only=True)
class ActionContext:
    """The dependencies of the actions. `parent_widget` is the top-level widget, and the parent of dialogs."""

    parent_widget: QWidget
    session: Session
    playback: PlaybackController
    preferences: Preferences
    action_map: ActionMap
    document: DocumentController
    importer: ImportController
    exporter: Exporter
    presenter: PresentationController
    editor_page: EditorPage
    notification_bar: NotificationBar

    def get_stage_grid(self) -> StageGrid:
        """Return the presentation view's stage grid while presenting, and otherwise the editor's."""
        return (self.presenter.view or self.editor_page).stage_grid
