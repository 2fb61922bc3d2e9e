"""Implements `simd` and `jit_hints` in LLVM's portable instructions, through numba's extension API."""

import math
import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, overload, register_model, type_callable

from mexhat_gui.core import jit_hints, simd, vector_loops

INT32 = ir.IntType(32)
ELEMENT_TYPES = {types.float64: ir.DoubleType(), types.float32: ir.FloatType(), types.boolean: ir.IntType(1)}


class LanesType(types.Type):  # type: ignore[misc]
    """The numba type of `simd.Lanes`. A comparison has boolean elements."""

    def __init__(self, dtype: Any, lane_count: int | None = None) -> None:
        self.dtype, self.lane_count = dtype, lane_count or 8 * simd.VECTOR_BYTES // dtype.bitwidth
        self.llvm_type = ir.VectorType(ELEMENT_TYPES[dtype], self.lane_count)
        super().__init__(f"Lanes({dtype}, {self.lane_count})")


@cache
def register_extensions() -> None:
    """Make `simd`, `jit_hints`, `vector_loops` and `math.fma` usable in compiled code."""
    for array_function, scalar_function in vector_loops.SCALAR_FUNCTIONS.items():
        _register_overload(array_function, scalar_function)
    register_model(LanesType)(lambda manager, lanes: models.PrimitiveModel(manager, lanes, lanes.llvm_type))
    _register(simd.load_lanes, _type_load, _lower_load)
    _register(simd.store_lanes, _type_store, _lower_store)
    _register(simd.fill_lanes, lambda value: LanesType(value), _lower_fill)
    _register(simd.select_smaller_lanes, lambda first, second: first, _lower_smaller)
    _register(simd.count_true_lanes, lambda condition: types.int64, _lower_count)
    _register(simd.find_first_true_lane, lambda condition: types.int64, _lower_first)
    _register(simd.select_lanes, lambda condition, if_true, if_false: if_true, _lower_select)
    _register(simd.find_min_lane, lambda lanes: lanes.dtype, _lower_min)
    _register(jit_hints.disable_loop_transforms, lambda: types.none, _lower_size_attribute)
    _register(jit_hints.borrow_array, lambda array: array, _lower_borrow)
    _register(jit_hints.prefetch_row, lambda array, row: types.none, _lower_prefetch)
    _register(math.fma, lambda x, y, z: types.float64 if x == y == z == types.float64 else None, _lower_fma)
    _register_operator(operator.add, ir.IRBuilder.fadd)
    _register_operator(operator.sub, ir.IRBuilder.fsub)
    _register_operator(operator.mul, ir.IRBuilder.fmul)
    _register_operator(operator.lt, lambda builder, a, b: builder.fcmp_ordered("<", a, b), is_comparison=True)
    _register_operator(operator.le, lambda builder, a, b: builder.fcmp_ordered("<=", a, b), is_comparison=True)


def _register_overload(function: Callable[..., Any], implementation: Callable[..., Any]) -> None:
    options = {"forceinline": True, "no_cfunc_wrapper": True}
    overload(function, jit_options=options, strict=False)(lambda *argument_types: implementation)


def _register(function: Callable[..., Any], get_type: Callable[..., Any], lower: Callable[..., Any]) -> None:
    type_callable(function)(lambda context: get_type)
    lower_builtin(function, types.VarArg(types.Any))(lower)


def _register_operator(function: Callable[..., Any], emit: Callable[..., Any], is_comparison: bool = False) -> None:
    def get_type(left: Any, right: Any) -> LanesType | None:
        lanes, other = (left, right) if isinstance(left, LanesType) else (right, left)
        if not isinstance(lanes, LanesType) or other not in (lanes, lanes.dtype):
            return None
        return LanesType(types.boolean, lanes.lane_count) if is_comparison else lanes

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector_type = next(value.type for value in arguments if isinstance(value.type, ir.VectorType))
        operands = (
            value if value.type == vector_type else _broadcast(builder, value, vector_type) for value in arguments
        )
        return emit(builder, *operands)

    type_callable(function)(lambda context: get_type)
    for operand_types in ((LanesType, LanesType), (LanesType, types.Float), (types.Float, LanesType)):
        lower_builtin(function, *operand_types)(lower)


def _type_load(array: Any, index: Any) -> LanesType | None:
    return LanesType(array.dtype) if array.layout == "C" else None


def _type_store(array: Any, index: Any, lanes: Any) -> Any:
    has_valid_dtype = array.dtype == lanes.dtype or isinstance(array.dtype, types.Integer)
    return types.none if array.mutable and array.layout == "C" and has_valid_dtype else None


def _get_pointer(context: Any, builder: Any, signature: Any, arguments: Any, vector_type: Any) -> Any:
    array_type, index_type = signature.args[:2]
    indices = cgutils.unpack_tuple(builder, arguments[1]) if isinstance(index_type, types.BaseTuple) else arguments[1:2]
    array = context.make_array(array_type)(context, builder, arguments[0])
    pointer = cgutils.get_item_pointer(context, builder, array_type, array, indices)
    return builder.bitcast(pointer, vector_type.as_pointer())


def _lower_load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.load(_get_pointer(context, builder, signature, arguments, signature.return_type.llvm_type), align=1)


def _lower_store(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    dtype, lanes = signature.args[0].dtype, arguments[2]
    if isinstance(dtype, types.Integer):
        convert = builder.fptosi if dtype.signed else builder.fptoui
        lanes = convert(lanes, ir.VectorType(ir.IntType(dtype.bitwidth), lanes.type.count))
    builder.store(lanes, _get_pointer(context, builder, signature, arguments, lanes.type), align=1)
    return context.get_dummy_value()


def _lower_fill(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _broadcast(builder, arguments[0], signature.return_type.llvm_type)


def _lower_count(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.ctpop(_convert_to_bits(builder, arguments[0]))


def _lower_first(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.cttz(_convert_to_bits(builder, arguments[0]), cgutils.false_bit)


def _lower_smaller(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _select_smaller(builder, *arguments)


def _lower_select(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.select(*arguments)


def _lower_min(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    lanes = arguments[0]
    while half := lanes.type.count // 2:
        low, high = (_shuffle(builder, lanes, list(range(start, start + half))) for start in (0, half))
        lanes = _select_smaller(builder, high, low)
    return builder.extract_element(lanes, INT32(0))


def _lower_size_attribute(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    builder.function.attributes.add("optsize")
    return context.get_dummy_value()


def _lower_borrow(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    model = context.data_model_manager[signature.return_type]
    return model.set(builder, arguments[0], model.get(builder, arguments[0], "meminfo").type(None), "meminfo")


def _lower_prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    row_bytes = builder.extract_value(array.strides, 0)
    start = builder.mul(arguments[1], row_bytes)
    line_bytes = start.type(simd.VECTOR_BYTES)
    function_type = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, INT32, INT32, INT32])
    prefetch = cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
    stop = builder.add(builder.add(start, row_bytes), line_bytes)  # the row can start anywhere in a cache line
    with cgutils.for_range_slice(builder, start, stop, line_bytes) as (offset, _):
        address = cgutils.pointer_add(builder, array.data, offset, cgutils.voidptr_t)
        builder.call(prefetch, [address, INT32(0), INT32(3), INT32(1)])  # for reading, at all levels, as data
    return context.get_dummy_value()


def _lower_fma(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.fma(*arguments)


def _select_smaller(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", first, second), first, second)


def _convert_to_bits(builder: Any, condition: Any) -> Any:
    return builder.zext(builder.bitcast(condition, ir.IntType(condition.type.count)), ir.IntType(64))


def _broadcast(builder: Any, value: Any, vector_type: Any) -> Any:
    return _shuffle(builder, builder.insert_element(vector_type(None), value, INT32(0)), [0] * vector_type.count)


def _shuffle(builder: Any, lanes: Any, indices: list[int]) -> Any:
    return builder.shuffle_vector(lanes, lanes, ir.VectorType(INT32, len(indices))(indices))
