"""SIMD vectors of eight single-precision numbers, for numba kernels.

numba cannot vectorise a recurrence by itself, so these few operations are given to LLVM as
vectors. LLVM lowers them to whatever the processor has: AVX, SSE, NEON or plain arithmetic.
"""

from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.cpython.unsafe.tuple import tuple_setitem

LANES = 8

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INDEX = ir.IntType(32)
_MAY_FUSE = ("contract",)

_operation: Any = extending.intrinsic
"""Makes a function for kernels, from one that gives its signature and emits its instructions."""

replaced: Any = tuple_setitem
"""`replaced(items, index, item)` gives a changed tuple. Unlike arrays, tuples stay in registers."""


class _LanesType(types.Type):
    pass


_lanes = _LanesType("Lanes")


@extending.register_model(_LanesType)
class _LanesModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _FLOATS)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """The address of row `arguments[1]` of `arguments[0]`, a contiguous float32 array."""
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(builder.bitcast(data, _FLOATS.as_pointer()), [arguments[1]])


@_operation
def load(_: Any, array: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return _lanes(array, types.intp), emit


@_operation
def store(_: Any, array: Any, row: Any, values: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return types.void(array, types.intp, _lanes), emit


@_operation
def everywhere(_: Any, value: Any) -> Any:
    """Broadcasts a value to every lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_FLOATS(None), arguments[0], _INDEX(0))
        return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, LANES)(None))

    return _lanes(types.float32), emit


@_operation
def least(_: Any, a: Any, b: Any) -> Any:
    """The minimum of two vectors, lane by lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", *arguments), *arguments)

    return _lanes(_lanes, _lanes), emit


@_operation
def plus_squared_difference(_: Any, total: Any, a: Any, b: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        difference = builder.fsub(arguments[1], arguments[2])
        square = builder.fmul(difference, difference, flags=_MAY_FUSE)
        return builder.fadd(arguments[0], square, flags=_MAY_FUSE)

    return _lanes(_lanes, _lanes, _lanes), emit
