"""The views of the `NetworkGraphData` types."""
