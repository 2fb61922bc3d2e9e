"""Atomic file replacement: after any failure the file has either its old or its new content."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mexhat_gui.core.errors import InputError


def validate_replaceable(path: Path) -> None:
    """Raise InputError unless `path` is a writable regular file."""
    if not (path.is_file() and os.access(path, os.W_OK)):
        raise InputError(f"Cannot write {path}: it is {'read-only' if path.is_file() else 'not a file'}.")


def check_not_input(output_path: Path, input_files: Iterable[Path | int]) -> None:
    """Raise InputError if `output_path` is one of `input_files` (paths or file descriptors), under any name or link."""
    for input_file in input_files:
        with suppress(OSError):  # a file that does not exist cannot be overwritten
            if os.path.samefile(os.path.realpath(output_path), input_file):  # noqa: PTH121 (accepts a descriptor)
                raise InputError(f"Cannot write {output_path}: it is an input file. Choose another output path.")


@contextmanager
def replace_atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write, and then rename it to `path`. An OSError becomes an InputError."""
    target = Path(os.path.realpath(path))  # replace a symlink's target, not the symlink
    temporary_path = target.with_name(f".mexhat-{secrets.token_hex(6)}{target.suffix[:20]}")
    try:
        if target.exists():
            validate_replaceable(path)
        temporary_path.touch(exist_ok=False)
        yield temporary_path
        with temporary_path.open("rb+") as file:
            os.fsync(file.fileno())
        with suppress(OSError):  # the target may not exist, and FAT file systems have no permissions
            shutil.copymode(target, temporary_path)
        temporary_path.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from None
    finally:
        with suppress(OSError):
            temporary_path.unlink()


def write_text_atomically(path: Path, text: str) -> None:
    """Replace `path` atomically with `text` in UTF-8."""
    with replace_atomically(path) as temporary_path:
        temporary_path.write_bytes(text.encode())
