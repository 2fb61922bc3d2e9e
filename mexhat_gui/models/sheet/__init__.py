"""The Mexican hat on a two-dimensional sheet of units."""
