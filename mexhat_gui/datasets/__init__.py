"""Signal, image and pattern generators, scaling and projection."""
