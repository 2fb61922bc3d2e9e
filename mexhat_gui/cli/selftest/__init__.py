"""The `selftest` command, which exercises every part of an installation without a display."""
