"""The Mexican hat on a row of units."""
