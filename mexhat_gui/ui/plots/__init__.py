"""The pyqtgraph views: one for each type of plot data. No other package imports pyqtgraph."""
