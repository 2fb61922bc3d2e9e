"""The widgets of the editor page and the presentation view."""
