"""Runs plain Python loops over arrays as machine code.

Numba compiles a `@kernel` on its first call, and the object code is cached. Later runs load it
with llvmlite alone, because importing Numba takes longer than reading a million tokens.

A kernel takes numbers, C-contiguous arrays and `Struct`s of those, and returns an int or None. It
may call `@inline` functions and read global constants. It cannot allocate or raise, so its caller
brings the workspace and a status comes back. Indices are not checked, and the GIL is released.
"""

import ctypes
import hashlib
import struct
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from functools import cache, cached_property, update_wrapper
from types import FunctionType
from typing import Any, TypeVar, cast

import numpy as np

from mwumark.core.cache import cached

Function = TypeVar("Function", bound=Callable[..., Any])
# `int`, `float`, (dtype, dimensions) for an array, or a StructType.
ArgumentType = Any

# The block of arguments goes in twice: to be read as pointers, and as numbers.
_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_char_p, ctypes.c_char_p)
_lock = threading.Lock()


@dataclass(frozen=True, eq=False, repr=False)
class StructType:
    """There is one object for each, so that a call finds its code without hashing every field."""

    names: tuple[str, ...]
    types: tuple[ArgumentType, ...]

    def __repr__(self) -> str:
        return repr((self.names, self.types))


_struct_type = cache(StructType)


@dataclass(frozen=True, eq=False)
class Struct:
    """Base for frozen dataclasses that a kernel takes whole. Mutable state goes in arrays."""

    @cached_property
    def _packed(self) -> tuple[ArgumentType, bytes]:
        names = tuple(field.name for field in fields(self))
        types, words = zip(*(_pack(getattr(self, name)) for name in names), strict=True)
        return _struct_type(names, types), b"".join(words)


def inline(function: Function) -> Function:
    """Marks a function that kernels may call. Python may call it too."""
    return function


def kernel(function: Function) -> Function:
    """Makes a function run as machine code."""
    return cast(Function, update_wrapper(Kernel(function), function))


class Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self._entries: dict[ArgumentType, Callable[[bytes, bytes], int]] = {}

    def __call__(self, *arguments: Any) -> int:
        types, words = zip(*map(_pack, arguments), strict=True)
        entry = self._entries.get(types)
        if entry is None:
            with _lock:
                entry = self._entries[types] = _load(self.function, types)
        block = b"".join(words)
        return entry(block, block)


def _pack(value: Any) -> tuple[ArgumentType, bytes]:
    """The type of an argument, and the 64-bit words that carry it."""
    if isinstance(value, Struct):
        return value._packed
    if isinstance(value, np.ndarray):
        if not value.flags.c_contiguous:
            raise TypeError("a kernel needs contiguous arrays")
        words = struct.pack("q" * (value.ndim + 1), value.ctypes.data, *value.shape)
        return (value.dtype, value.ndim), words
    if isinstance(value, float):
        return float, struct.pack("d", value)
    return int, struct.pack("q", value)


@cache
def _load(function: Callable[..., Any], types: ArgumentType) -> Callable[[bytes, bytes], int]:
    import llvmlite.binding as llvm

    engine, processor = _engine()
    helpers: list[Callable[..., Any]] = []
    facts = (processor, llvm.llvm_version_info, sys.version, types)
    digest = hashlib.blake2b(repr((facts, *_describe(function, helpers))).encode(), digest_size=10)
    symbol = f"{function.__name__}_{digest.hexdigest()}"

    def compiled() -> bytes:
        from mwumark.core.compiler import compile_kernel

        return compile_kernel(helpers, types, symbol, _machine())

    code = cached(f"{symbol}.o", compiled)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return _ENTRY(engine.get_function_address(symbol))


def _describe(function: Callable[..., Any], reached: list[Callable[..., Any]]) -> Iterator[Any]:
    """All that a function's machine code depends on. Adds the functions met to `reached`."""
    reached.append(function)
    code = function.__code__
    yield function.__qualname__, code.co_code, code.co_consts, code.co_names, function.__defaults__
    for name in code.co_names:
        value = function.__globals__.get(name)
        if isinstance(value, FunctionType):
            if value not in reached:
                yield from _describe(value, reached)
        elif isinstance(value, np.ndarray):
            yield value.tobytes()
        elif isinstance(value, int | float | bytes | tuple):
            yield value


def _machine() -> Any:
    import llvmlite.binding as llvm

    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        cpu=llvm.get_host_cpu_name(), features=llvm.get_host_cpu_features().flatten(), jit=True
    )


@cache
def _engine() -> tuple[Any, str]:
    """What holds the loaded code, and a description of the processor that it is for."""
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    processor = llvm.get_process_triple() + llvm.get_host_cpu_features().flatten()
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine()), processor
