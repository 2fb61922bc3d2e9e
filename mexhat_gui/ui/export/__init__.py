"""Image, animation and report export. An export runs on a worker, and only paints on the GUI thread."""
