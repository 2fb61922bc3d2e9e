"""The graphical interface. This is the only package that imports Qt."""

import builtins
import importlib

# PySide replaces `__import__` to support `from __feature__ import`, which is not used here. The replacement reads
# the source file of every module that is imported afterward, which adds about 10% to the launch time.
_original_import = builtins.__import__
importlib.import_module("PySide6.QtCore")
builtins.__import__ = _original_import
