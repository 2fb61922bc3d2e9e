import pytest

from mexhat_gui.ui.style.appearance import apply_theme
from mexhat_gui.ui.style.theme import THEMES


@pytest.fixture(autouse=True)
def _apply_light_theme(qapp):
    apply_theme(THEMES["light"], 16)
