"""A vector of 64 bytes, one for each clause of a block, which kernels keep in registers.

Numba has no vector type, and LLVM does not find this one in a plain loop.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

LANES = 64

_BYTE = ir.IntType(8)
_VECTOR = ir.VectorType(_BYTE, LANES)


class LanesType(types.Type):  # type: ignore[misc]
    pass


class LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, front_type: Any) -> None:
        super().__init__(manager, front_type, _VECTOR)


register_model(LanesType)(LanesModel)
_LANES = LanesType("Lanes")


def _address(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(data, _VECTOR.as_pointer())


def _splat(_typing: Any, _byte: Any) -> Any:
    """Lanes that all hold this byte."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(ir.Undefined), arguments[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _LANES(types.uint8), generate


def _load(_typing: Any, array: Any) -> Any:
    """Lanes from a contiguous array of LANES bytes."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, array, arguments[0]), align=1)

    return _LANES(array), generate


def _store(_typing: Any, array: Any, _lanes: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        builder.store(arguments[1], _address(context, builder, array, arguments[0]), align=1)

    return types.none(array, _LANES), generate


def _move(_typing: Any, places: Any, source: Any, target: Any, values: Any, bound: Any) -> Any:
    """`where((places == source) & (values >= bound), target, places)`"""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        places, source, target, values, bound = arguments
        here = builder.icmp_unsigned("==", places, source)
        reaches = builder.icmp_unsigned(">=", values, bound)
        return builder.select(builder.and_(here, reaches), target, places)

    return _LANES(places, source, target, values, bound), generate


splat, load, store, move = (intrinsic(function) for function in (_splat, _load, _store, _move))
