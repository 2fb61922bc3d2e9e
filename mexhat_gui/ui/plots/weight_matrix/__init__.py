"""The view of `WeightMatrixData`."""
