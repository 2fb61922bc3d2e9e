"""Worksheets: a question sheet and a worked key for each student."""
