"""Numerical algorithms that several model families use."""
