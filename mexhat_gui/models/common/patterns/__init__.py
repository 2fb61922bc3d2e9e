"""Code for the families that learn from a table of patterns."""
