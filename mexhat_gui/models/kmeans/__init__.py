"""Batch k-means (Lloyd's algorithm)."""
