"""The frame of the side panels."""

from PySide6.QtWidgets import QFrame


class Panel(QFrame):
    """A frame that the style sheet gives a background and a rounded border."""
