import pytest

from mexhat_gui.models.registry import compile_jit_functions


@pytest.fixture(scope="session", autouse=True)
def _compile_jit_functions():
    """Run every test on compiled code, in any order. test_jit.py compares that with the interpreter."""
    compile_jit_functions()
