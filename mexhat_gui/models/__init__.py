"""The model families and their registry. This package imports neither Qt nor `files`."""
