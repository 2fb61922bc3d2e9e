"""The view of `TileGridData`."""
