"""Undo and redo of immutable states, on a QUndoStack."""

from collections.abc import Callable
from itertools import count
from typing import cast

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand, QUndoStack

MAX_UNDO_COUNT = 1000


class StateChange[T](QUndoCommand):
    """A change from the state `before` to the state `after`. Consecutive changes of one `gesture` are merged."""

    def __init__(self, history: UndoHistory[T], before: T, after: T, gesture: object, serial_number: int) -> None:
        super().__init__()
        self._history = history
        self.before, self.after, self.gesture, self.serial_number = before, after, gesture, serial_number

    def id(self) -> int:
        return -1 if self.gesture is None else 0

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not (isinstance(other, StateChange) and other.gesture == self.gesture):
            return False
        self.after = other.after
        self.setObsolete(self._history.is_equivalent(self.before, self.after))
        return True

    def undo(self) -> None:
        self._history.state = self.before

    def redo(self) -> None:
        self._history.state = self.after


class UndoHistory[T]:
    """The commands only set `state`. The caller applies it afterwards, so that no slot runs inside the stack's call.

    A gesture whose first and last states satisfy `is_equivalent` leaves no undo step.
    """

    def __init__(self, state: T, is_equivalent: Callable[[T, T], bool], parent: QObject) -> None:
        self.state, self.is_equivalent = state, is_equivalent
        self._stack = QUndoStack(parent, undoLimit=MAX_UNDO_COUNT)
        self._serial_numbers = count(1)  # stack indices shift when the undo limit is reached
        self._barrier_number = 0
        self._merge_group = 0

    def push(self, before: T, after: T, gesture: object = None) -> None:
        """Add an undo step, or extend the last one if it has the same `gesture`."""
        merge_key = None if gesture is None else (self._merge_group, gesture)
        self._stack.push(StateChange(self, before, after, merge_key, next(self._serial_numbers)))

    def amend(self, after: T) -> None:
        """Make `after` the result of the last undo step, whatever its gesture."""
        if change := self.get_undo_change():
            change.after = after

    def end_gesture(self) -> None:
        """Keep the next change from merging with the last one."""
        self._merge_group += 1

    def get_undo_change(self) -> StateChange[T] | None:
        """Return the change that `undo` would revert, or None if there is none or the barrier blocks it."""
        return self._get_change(self._stack.index() - 1)

    def get_redo_change(self) -> StateChange[T] | None:
        """Return the change that `redo` would repeat, or None if there is none or the barrier blocks it."""
        return self._get_change(self._stack.index())

    def undo(self) -> T:
        """Revert the change that `get_undo_change` returns, and return the state before it."""
        self.end_gesture()
        self._stack.undo()
        return self.state

    def redo(self) -> T:
        """Repeat the change that `get_redo_change` returns, and return the state after it."""
        self.end_gesture()
        self._stack.redo()
        return self.state

    def set_barrier(self, enabled: bool) -> None:
        """If `enabled`, block undo and redo of all the changes pushed so far."""
        self.end_gesture()
        self._barrier_number = next(self._serial_numbers) if enabled else 0

    def clear(self) -> None:
        """Delete all undo and redo steps."""
        self._stack.clear()

    def _get_change(self, index: int) -> StateChange[T] | None:
        if not 0 <= index < self._stack.count():
            return None
        change = cast("StateChange[T]", self._stack.command(index))
        return change if change.serial_number > self._barrier_number else None
