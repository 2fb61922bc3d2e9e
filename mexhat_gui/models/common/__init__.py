"""Code that several model families share. It imports no family."""
