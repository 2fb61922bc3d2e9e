"""Themes, fonts, style sheets, icons and text drawing."""
