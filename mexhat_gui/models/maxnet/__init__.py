"""MaxNet: every unit inhibits all others until one is left."""
