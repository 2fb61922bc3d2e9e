"""Qt-free descriptions of plots: one module for each type of plot data."""
