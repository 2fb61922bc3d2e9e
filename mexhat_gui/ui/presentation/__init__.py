"""Presentation mode: the full-screen view, and the choice of its screen."""
