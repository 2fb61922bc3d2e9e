"""The view of `ActivationPlotData`, with one module for each part of the plot."""
