"""The directories of numba's cache. numba loads machine code from them unchecked, so each carries a checksum."""

import hashlib
import platform
import shutil
import sys
from functools import cache
from numbers import Number
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import ClassVar, Self
lazy import tempfile

lazy import numba
lazy import platformdirs
lazy from llvmlite.binding import get_host_cpu_features

CHECKSUM_FILE_NAME = "checksum"
SHIPPED_CACHE_DIRECTORY = Path(__file__).parents[1] / "kernels"  # exists only in the bundle
_X86_64_V3_FEATURES = ("avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe")


class CacheLocator:
    """numba's cache locator protocol. The directory's name identifies the source, so the cache can be moved."""

    next_directory: ClassVar[Path]

    def __init__(self, directory: Path) -> None:
        self._directory = directory

    @classmethod
    def from_function(cls, function: object, source_path: str) -> Self:
        return cls(cls.next_directory)

    def get_cache_path(self) -> str:
        return str(self._directory)

    def ensure_cache_path(self) -> None:
        self._directory.mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return self._directory.name

    def get_disambiguator(self) -> str:
        return ""


def enable_caching(dispatcher: numba.core.dispatcher.Dispatcher, directory: Path) -> None:
    """Make `dispatcher` cache in `directory`, and leave numba's settings unchanged for the caller's own functions."""
    CacheLocator.next_directory, previous_classes = directory, numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{CacheLocator.__name__}"
    try:
        dispatcher.enable_caching()
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = previous_classes


def get_shipped_cpu_name() -> str:
    """Return LLVM's name of the CPU model for which the bundle's kernels are compiled."""
    return "x86-64-v3" if platform.machine().lower() in {"x86_64", "amd64"} else "generic"


@cache
def select_shipped_cpu() -> bool:
    """Target the CPU model of the shipped kernels, if they exist and can run here. Call it before numba compiles."""
    if not SHIPPED_CACHE_DIRECTORY.is_dir():
        return False
    cpu_name = get_shipped_cpu_name()
    if cpu_name == "x86-64-v3" and not all(map(get_host_cpu_features().get, _X86_64_V3_FEATURES)):
        return False
    numba.config.CPU_NAME, numba.config.CPU_FEATURES = cpu_name, ""
    return True


def prepare_cache_directory(cache_key: str) -> Path:
    """Return one function's shipped cache, or a writable directory that is emptied if it fails its checksum.

    May raise OSError.
    """
    if select_shipped_cpu() and _has_valid_checksum(SHIPPED_CACHE_DIRECTORY / cache_key):
        return SHIPPED_CACHE_DIRECTORY / cache_key
    directory = Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("mexhat", appauthor=False)) / cache_key
    if directory.exists() and not _has_valid_checksum(directory):
        shutil.rmtree(directory)
    directory.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=directory).close()
    return directory


def write_checksum(directory: Path) -> None:
    """Mark the current cache files in `directory` as valid. May raise OSError."""
    (directory / CHECKSUM_FILE_NAME).write_bytes(_compute_checksum(directory))


def _has_valid_checksum(directory: Path) -> bool:
    try:
        return (directory / CHECKSUM_FILE_NAME).read_bytes() == _compute_checksum(directory)
    except OSError:
        return False


def _compute_checksum(directory: Path) -> bytes:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(directory.rglob("*.nb[ic]")))).digest()


def hash_dependencies(function: FunctionType, arguments: tuple[object, ...]) -> str:
    """Return a hash of the source files and constants from which `function` is compiled for `arguments`.

    numba itself detects no change to a helper, a constant or a tuple type in another file.
    """
    own_packages = {__package__.partition(".")[0], function.__module__.partition(".")[0]}
    module_names, constants, visited = {f"{__package__}.jit", f"{__package__}.jit_lowering"}, set(), set()

    def visit(value: object) -> None:
        if isinstance(value, tuple):
            for item in value:
                visit(item)
        definition = value if isinstance(value, FunctionType | type) else type(value)
        if definition in visited or definition.__module__.partition(".")[0] not in own_packages:
            return
        visited.add(definition)
        module_names.add(definition.__module__)
        if isinstance(definition, FunctionType):
            visit_names(sys.modules[definition.__module__], _list_global_names(definition.__code__))

    def visit_names(module: ModuleType, names: list[str]) -> None:
        for name in names:
            dependency = getattr(module, name, None)
            if isinstance(dependency, Number | tuple):
                constants.add(f"{name}={dependency!r}")
            if isinstance(dependency, ModuleType) and dependency.__name__.partition(".")[0] in own_packages:
                visit_names(dependency, [other for other in names if other != name])
            visit(dependency)

    visit((function, *arguments))
    sources = (Path(str(sys.modules[name].__file__)).read_bytes() for name in sorted(module_names))
    return hashlib.sha256(b"".join(sources) + repr(sorted(constants)).encode()).hexdigest()[:16]


def _list_global_names(code: CodeType) -> list[str]:
    nested_codes = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return [*code.co_names, *(name for nested_code in nested_codes for name in _list_global_names(nested_code))]
