"""Inner loops are written once, in plain Python, and compiled by numba when that saves time.

Importing numba takes longer than a small run, and a first compilation takes seconds. A `JitFunction` is therefore
interpreted until the total operation count reaches a threshold. Both modes give identical bits.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from functools import cache
from types import FunctionType
from typing import Any, NamedTuple, cast

import numpy as np
lazy import numba
lazy from numba.core import event
lazy from numba.extending import register_jitable, typeof_impl

from mexhat_gui.core.threads import raise_if_cancelled
lazy from mexhat_gui.core import jit_cache
lazy from mexhat_gui.core.jit_lowering import register_extensions

# An operation is one iteration of an innermost loop. These are its approximate durations.
COMPILED_SECONDS_PER_OPERATION = 0.5e-9
INTERPRETED_SECONDS_PER_OPERATION = 250e-9


class JitCacheMiss(Exception):
    """A function would have to be compiled inside `require_jit_cache`."""


class _Helper(NamedTuple):
    function: Callable[..., Any]
    is_inlined: bool


class _ThreadSettings(threading.local):
    operation_count = 1e6  # the JIT threshold, which takes about as long to interpret as numba takes to import
    is_cache_required = False


_unregistered_helpers: list[_Helper] = []
_unregistered_config_types: list[type] = []
_jit_functions: list[JitFunction[..., Any]] = []
_compilation_lock = threading.Lock()
_settings = _ThreadSettings()


@contextmanager
def set_jit_threshold(operation_count: float) -> Iterator[None]:
    """Set this thread's JIT threshold: functions run interpreted until their total cost reaches `operation_count`.

    0 compiles at the first call. With inf, the thread never compiles, but uses what other threads have compiled.
    """
    previous, _settings.operation_count = _settings.operation_count, operation_count
    try:
        yield
    finally:
        _settings.operation_count = previous


@contextmanager
def require_jit_cache() -> Iterator[None]:
    """Make this thread raise JitCacheMiss in place of compiling a function that it could cache."""
    _settings.is_cache_required = True
    try:
        yield
    finally:
        _settings.is_cache_required = False


def is_compilation_complete() -> bool:
    """Return whether every imported `JitFunction` is compiled."""
    return all(function.is_compiled for function in _jit_functions)


def estimate_seconds(operation_count: float) -> float:
    """Return the approximate duration of `operation_count` operations. Use it to schedule work, never to skip it."""
    if is_compilation_complete():
        return operation_count * COMPILED_SECONDS_PER_OPERATION
    return operation_count * INTERPRETED_SECONDS_PER_OPERATION


def jit_helper[F: Callable[..., Any]](function: F) -> F:
    """Make `function` callable from compiled code, where it is inlined."""
    _unregistered_helpers.append(_Helper(function, is_inlined=True))
    return function


def out_of_line_jit_helper[F: Callable[..., Any]](function: F) -> F:
    """Make `function` callable from compiled code, without forced inlining: for long or rarely called functions."""
    _unregistered_helpers.append(_Helper(function, is_inlined=False))
    return function


@jit_helper
def keep_alive(*arrays: object) -> None:
    """Do nothing. Call this last in a helper whose last real use of `arrays` is inside an `if`.

    numba would release them in each branch, and its optimizer could then not remove the atomic reference counting.
    """


def jit_config[T](config_type: type[T]) -> type[T]:
    """Derive the numba type of a NamedTuple of numbers and enums once, from its annotations.

    numba would otherwise infer the type of a tuple that holds an enum in every call, which takes about 70 µs.
    """
    _unregistered_config_types.append(config_type)
    return config_type


class JitFunction[**P, R]:
    """A function that runs interpreted or compiled. Call it as `function(operation_count)(arguments)`."""

    interpreted_operation_count = 0.0  # the total of all calls to functions that were not yet compiled

    def __init__(self, function: Callable[P, R]) -> None:
        self.function = function
        self.is_compiled = False
        self.dispatcher: Any = None
        _jit_functions.append(self)

    def __call__(self, operation_count: float) -> Callable[P, R]:
        """Return the implementation to use for a call of about `operation_count` operations."""
        if self.is_compiled:
            return self.dispatcher  # type: ignore[no-any-return]
        JitFunction.interpreted_operation_count += operation_count
        if JitFunction.interpreted_operation_count >= _settings.operation_count:
            return self._compile_and_run
        return self.run_interpreted

    def run_interpreted(self, *args: P.args, **kwargs: P.kwargs) -> R:
        """Run the Python function, ignoring floating-point errors as compiled code does."""
        with np.errstate(all="ignore"):
            return self.function(*args, **kwargs)

    def _compile_and_run(self, *args: P.args, **kwargs: P.kwargs) -> R:
        with _compilation_lock:
            if self.dispatcher is None:
                self.dispatcher = _compile_function(self.function, (*args, *kwargs.values()))
        result: R = self.dispatcher(*args, **kwargs)
        self.is_compiled = True
        return result


def _register_config_type(config_type: type) -> None:
    field_types = config_type.__annotations__.values()
    example = config_type(
        *(next(iter(field_type)) if issubclass(field_type, Enum) else field_type() for field_type in field_types)
    )
    _register_constant_type(example)


def _register_constant_type(example: object) -> None:
    """Give every instance of the class of `example` its numba type, so that no call has to infer it."""
    numba_type = numba.typeof(example)
    typeof_impl.register(type(example))(lambda value, context: numba_type)


def _compile_function(function: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
    """Compile `function` for the types of `arguments`, or load it from the cache. A cache failure costs only time."""
    raise_if_cancelled()
    jit_cache.select_shipped_cpu()
    _register_cancellation_listener()
    register_extensions()
    while _unregistered_helpers:
        helper = _unregistered_helpers.pop()
        register_jitable(error_model="numpy", no_cfunc_wrapper=True, forceinline=helper.is_inlined)(helper.function)
    while _unregistered_config_types:
        _register_config_type(_unregistered_config_types.pop())
    for argument in arguments:
        if isinstance(argument, Enum):
            _register_constant_type(argument)
    dispatcher = numba.njit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    with suppress(OSError):  # numba keeps the compiled code in memory if it cannot save it
        source_hash = jit_cache.hash_dependencies(cast(FunctionType, function), arguments)
        directory = jit_cache.prepare_cache_directory(f"{function.__name__}-{source_hash}")
        if _settings.is_cache_required and not (directory / jit_cache.CHECKSUM_FILE_NAME).exists():
            raise JitCacheMiss(function.__name__)
        jit_cache.enable_caching(dispatcher, directory)
        dispatcher.compile(tuple(map(numba.typeof, arguments)))
        if dispatcher.stats.cache_misses:
            jit_cache.write_checksum(directory)
    return dispatcher


@cache
def _register_cancellation_listener() -> None:
    """Let `stop_threads` end a compilation between two compiler passes."""

    class CancellationListener(event.Listener):  # type: ignore[misc]
        def on_start(self, compiler_pass: object) -> None:
            raise_if_cancelled()

        def on_end(self, compiler_pass: object) -> None:
            pass

    event.register("numba:run_pass", CancellationListener())
