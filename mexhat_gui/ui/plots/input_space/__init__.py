"""The view of `InputSpacePlotData`."""
