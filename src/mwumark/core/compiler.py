"""Turns a kernel into object code that runs without Numba. Imported only on a cache miss."""

import itertools
from collections import namedtuple
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.extending import intrinsic, overload, register_jitable

from mwumark.core import instructions, progress

# With no reference counts and no exceptions, the code needs nothing from Numba's runtime.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_C_LIBRARY = {"exp", "exp2", "log", "log1p", "log2", "log10", "pow", "memcpy", "memmove", "memset"}

_ENTRY_SOURCE = """
def entry(pointers, block):
    ints = carray(block, {size}, int64)
    floats = carray(block, {size}, float64)
    result = function({arguments})
    return {result}
"""


def compile_kernel(
    functions: list[Callable[..., Any]], types: Any, symbol: str, machine: Any
) -> bytes:
    """Object code for `functions[0]`, whose arguments arrive as one block of 64-bit words."""
    progress.waiting("Compiling for this machine. This happens once after installing.")
    for function in functions:
        _register(function)
    signature = numba.int64(numba.types.CPointer(numba.types.voidptr), numba.types.voidptr)
    compiled = numba.cfunc(signature)(_entry(functions[0], types))
    module = llvm.parse_assembly(compiled.inspect_llvm())
    for defined in (*module.functions, *module.global_variables):
        if not defined.is_declaration and not defined.name.startswith("llvm."):
            defined.linkage = "external" if defined.name == compiled.native_name else "internal"
    module.get_function(compiled.native_name).name = symbol
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    builder.getModulePassManager().run(module, builder)
    needed = {function.name for function in module.functions if function.is_declaration}
    foreign = {name for name in needed - _C_LIBRARY if not name.startswith("llvm.")}
    if foreign:
        raise TypeError(f"the kernel {symbol} may raise or allocate: it needs {sorted(foreign)}")
    return bytes(machine.emit_object(module))


@cache
def _register(function: Callable[..., Any]) -> None:
    if function.__module__ != instructions.__name__:
        register_jitable(forceinline=True, **_OPTIONS)(function)


def _entry(function: Callable[..., Any], types: Any) -> Any:
    scope = {
        "function": function,
        "carray": numba.carray,
        "int64": numba.int64,
        "float64": numba.float64,
    }
    words = itertools.count()
    arguments = ", ".join(_unpacking(kind, words, scope) for kind in types)
    result = "0" if function.__annotations__.get("return") is None else "result"
    exec(_ENTRY_SOURCE.format(size=next(words), arguments=arguments, result=result), scope)
    return scope["entry"]


def _unpacking(kind: Any, words: Iterator[int], scope: dict[str, Any]) -> str:
    """The expression that rebuilds one argument from the words that `native._pack` wrote."""
    if kind in (int, float):
        return f"{kind.__name__}s[{next(words)}]"
    name = f"type{len(scope)}"
    if not isinstance(kind, tuple):
        scope[name] = _tuple_class(kind.names)
        return f"{name}({', '.join(_unpacking(field, words, scope) for field in kind.types)})"
    scope[name], dimensions = kind
    pointer = next(words)
    shape = "".join(f"ints[{next(words)}], " for _ in range(dimensions))
    return f"carray(pointers[{pointer}], ({shape}), {name})"


@cache
def _tuple_class(names: tuple[str, ...]) -> Any:
    # Numba names compiled functions after their argument types, so each class needs its own name.
    return namedtuple("_".join(["Struct", *names]), names)


def _count_bits(typing: Any, bits: Any) -> Any:
    return numba.int64(numba.int64), lambda context, builder, _, given: builder.ctpop(given[0])


def _lowest_bit(typing: Any, bits: Any) -> Any:
    never_zero = ir.Constant(ir.IntType(1), 1)
    return numba.int64(numba.int64), lambda context, builder, _, given: builder.cttz(
        given[0], never_zero
    )


def _prefetch(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, given: Any) -> None:
        data = context.make_array(array)(context, builder, given[0]).data
        address = builder.bitcast(builder.gep(data, [given[1]]), ir.IntType(8).as_pointer())
        # For reading, into every level of the cache, as data.
        arguments = [address, *(ir.Constant(ir.IntType(32), value) for value in (0, 3, 1))]
        kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind), arguments
        )

    return numba.void(array, numba.int64), emit


def _supply(function: Callable[..., Any], emitter: Callable[..., Any]) -> None:
    instruction = intrinsic(emitter)
    supplied = overload(function, jit_options={"forceinline": True, **_OPTIONS})
    supplied(lambda *operands: lambda *operands: instruction(*operands))


_supply(instructions.count_bits, _count_bits)
_supply(instructions.lowest_bit, _lowest_bit)
_supply(instructions.prefetch, _prefetch)
