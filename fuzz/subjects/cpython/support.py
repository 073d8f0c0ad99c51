"""What a script may need. The classes act as the types in objects.c do, and are themselves the ones
that programs with calls use.

fuzz/reproducer/support.h explains the comments that choose the parts, and python.c beside it how they
are shortened. Functions take one line each, because a script must fit in a bug report.
"""
import ctypes
import gc
import itertools
import os
import random
import re
import sys
import threading
import time
import tracemalloc
import weakref
import zlib
from typing import Any, Callable, Iterator

Items = Iterator[Any]
nothing: Iterator[Callable[..., Any]] = iter(())
on_equal = on_order = on_repr = on_key = on_index = on_destroy = nothing  # a script sets those it arms
on_call = on_text = on_number = on_hash = on_truth = on_length = on_subscript = on_next = nothing
on_buffer = on_path = on_arithmetic = on_mapping = on_reduce = on_method = on_attribute = on_collection = nothing
a: Any = None  # a script's first list

# when: new_list
new_list = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_ssize_t)(("PyList_New", ctypes.pythonapi))


# when: blocks
def blocks() -> int: gc.collect(); (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)(); return sys.getallocatedblocks() or len(tracemalloc.take_snapshot().traces)


# when: constants
def constants() -> int: gc.collect(); return sum(map(sys.getrefcount, [None, True, False]))


# when: idle
def idle(answer: Any = None) -> Any: return answer


# when: byte
def byte(number: int) -> int: return number % 127


# when: character
def character(number: int) -> str: return chr(number % 127)


# when: Item Other
class Item:
    def __init__(self, value: int) -> None: self.value = value
    def __eq__(self, other: Any) -> Any: return next(on_equal, idle)(self.value == other.value if type(other) is type(self) else NotImplemented)  # if: $caused~equal
    def __lt__(self, other: Any) -> Any: return next(on_order, idle)(self.value < other.value if type(other) is type(self) else NotImplemented)  # if: $comparisons~LT $comparisons~GT
    def __le__(self, other: Any) -> Any: return next(on_order, idle)(self.value <= other.value if type(other) is type(self) else NotImplemented)  # if: $comparisons~LE $comparisons~GE
    def __gt__(self, other: Any) -> Any: return next(on_order, idle)(self.value > other.value if type(other) is type(self) else NotImplemented)  # if: $comparisons~LT $comparisons~GT
    def __ge__(self, other: Any) -> Any: return next(on_order, idle)(self.value >= other.value if type(other) is type(self) else NotImplemented)  # if: $comparisons~LE $comparisons~GE
    def __repr__(self) -> Any: return next(on_repr, idle)(str(self.value))  # if: $caused~repr $armed~repr
    def __del__(self) -> None: next(on_destroy, idle)()  # if: $armed~destroy


# when: $borrows
def borrowing(method: Any) -> Any:  # as a method in C, which relies on its caller to keep the operands alive
    def call(*operands: Any) -> Any: answer, watches = method(*operands), [weakref.ref(each) for each in operands if hasattr(each, "value")]; del operands; return os.abort() if any(watch() is None for watch in watches) else answer
    return call


for name in {"__eq__", "__lt__", "__le__", "__gt__", "__ge__", "__repr__"} & set(vars(Item)): setattr(Item, name, borrowing(getattr(Item, name)))


# when: Other
Other = type("Other", (), {name: method for name, method in vars(Item).items() if callable(method)})  # a subclass would be asked first


# when: key_of
def key_of(item: Any) -> Item: return Item(next(on_key, idle)(getattr(item, "value", 0) & 7))


# when: Index
class Index:
    def __init__(self, value: int) -> None: self.value = value
    def __index__(self) -> Any: return next(on_index, idle)(self.value)


# when: Feeder
on_iterator = iter([idle])  # unless: $armed~iterator


class Feeder:
    def __init__(self, items: Items, hint: Any = NotImplemented) -> None: self.items, self.hint = items, hint
    def __iter__(self) -> Items: return self
    def __next__(self) -> Any: return next(iter(()) if next(on_iterator, idle)() is False else self.items)
    def __length_hint__(self) -> Any: return NotImplemented if next(on_iterator, idle)() is NotImplemented else self.hint


# when: SizedFeeder
class SizedFeeder(Feeder):  # from __len__, NotImplemented becomes the TypeError that means "no length"
    def __len__(self) -> Any: return super().__length_hint__()
    def __length_hint__(self) -> Any: return NotImplemented


# when: collect_soon
class Trap:
    def __init__(self) -> None: self.cycle = self
    def __del__(self) -> None: gc.disable(); next(on_collection, idle)()


def collect_soon(allocations: int) -> None: gc.collect(); Trap(); gc.set_threshold(gc.get_count()[0] + 1 + allocations); gc.enable()


# when: can_grow
def can_grow(sequence: Any, item: Any) -> bool:
    try: sequence.append(item)
    except BufferError: return False
    return True


# when: assert_steady
def assert_steady(outcomes: Any) -> None:  # runs the script again, with freed and unset bytes filled otherwise
    text = re.sub(" 0x[0-9a-f]*", "", ascii(outcomes)); text = f"{text[:200]} ({zlib.crc32(text.encode())})"
    other = "debug" if "debug" not in os.environ.get("PYTHONMALLOC", "") else "mimalloc" if "t" in sys.abiflags else "pymalloc"
    if "BEFORE" not in os.environ: os.execve(sys.executable, [sys.executable, *sys.argv], dict(os.environ, BEFORE=text, PYTHONMALLOC=other))
    assert text == os.environ["BEFORE"], f"{text} != {os.environ['BEFORE']}"


# when: lend empty_arguments
lent = []  # type: Any
def lend(container: Any) -> Any: lent.append(container); return container
def empty_arguments() -> None: [each.clear() for each in lent]; lent.clear()


# when: addresses
def addresses(items: Any) -> Any: return [id(part) for item in items for part in [item, *gc.get_referents(item)]]


# when: was_written_when_freed
def was_written_when_freed(address: int) -> bool: head = ctypes.string_at(address, object.__basicsize__); return head.endswith(b"\xdd" * 8) and set(head) != {0xdd}  # the debug allocator's filling


# when: for_seconds
def for_seconds(seconds: float) -> Items: end = time.time() + seconds; return iter(lambda: time.time() < end, False)


# when: together
def dawdle() -> None: sum(range(random.getrandbits(random.randrange(3, 10))))


class Second(threading.Thread):  # it spins, so that both start within a microsecond
    work = result = None  # type: Any
    def run(self) -> None:
        while True:
            if self.work: dawdle(); self.result = self.work(); self.work = None


second = Second(daemon=True); second.start()


def together(first: Any, other: Any) -> Any:
    second.work = other; dawdle(); result = first()
    while second.work: pass
    return result, second.result


# when: outcome
def outcome(told: Any, **lists: Any) -> str: return " | ".join(" ".join(str(getattr(each, "value", each)) for each in part) for part in [*told, *([name, *items] for name, items in lists.items() if items is not None)])


# when: use
def use(result: Any) -> str: return repr([list(itertools.islice(result, 100)) if hasattr(type(result), "__iter__") else None, result])


# when: Probe
# This part comes last. An object's class has the lines of its protocols, each of which starts with the
# one that names its callback. In a script, the class's value stands in the place of `type(self).value`.
class Probe:
    value = 0
    def __eq__(self, other: Any) -> Any: return next(on_equal, idle)(False)
    def __lt__(self, other: Any) -> Any: return next(on_order, idle)(True)
    __le__ = __gt__ = __ge__ = __lt__
    def __repr__(self) -> Any: return next(on_repr, idle)("probe")
    def __index__(self) -> Any: return next(on_index, idle)(type(self).value)
    def __iter__(self) -> Any: yield next(on_iterator, idle)(1); yield next(on_iterator, idle)(2)
    def __length_hint__(self) -> Any: return next(on_iterator, idle)(type(self).value)
    def __del__(self) -> None: next(on_destroy, idle)(None)
    def __call__(self, *arguments: Any, **keywords: Any) -> Any: return next(on_call, idle)((None, 1, "a", b"a", {}, [])[type(self).value % 6])
    def __str__(self, *specification: str) -> Any: return next(on_text, idle)("probe")
    __format__ = __str__
    def __int__(self, *digits: Any) -> Any: return next(on_number, idle)(type(self).value)
    __trunc__ = __floor__ = __ceil__ = __round__ = __int__
    def __float__(self) -> Any: return next(on_number, idle)(1.5)
    def __complex__(self) -> Any: return next(on_number, idle)(1j)
    def __hash__(self) -> Any: return next(on_hash, idle)(1)
    def __bool__(self) -> Any: return next(on_truth, idle)(type(self).value != 0)
    def __len__(self) -> Any: return next(on_length, idle)(type(self).value)
    def __getitem__(self, key: Any, *value: Any) -> Any: return next(on_subscript, idle)([1, 2][key] if type(key) is int else 1)
    __setitem__ = __contains__ = __getitem__
    def __next__(self) -> Any: return next(iter(next(on_next, idle)(())))
    def __buffer__(self, flags: int) -> Any: return next(on_buffer, idle)(memoryview(b"ab"))
    def __release_buffer__(self, view: Any) -> None: next(on_buffer, idle)(None)
    def __bytes__(self) -> Any: return next(on_buffer, idle)(b"ab")
    def __fspath__(self) -> Any: return next(on_path, idle)("a")
    def __add__(self, *others: Any) -> Any: return next(on_arithmetic, idle)(type(self).value)
    __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = __abs__ = __add__
    def items(self) -> Any: return next(on_mapping, idle)(a)
    keys = values = items
    def __reduce_ex__(self, protocol: Any) -> Any: return next(on_reduce, idle)((int, ()))
    def __getattr__(self, name: str) -> Any: return lambda *arguments: next(on_method, idle)((None, 1, "a", b"a", {}, [])[type(self).value % 6])
    def __getattribute__(self, name: str) -> Any: return next(on_attribute, idle)(object).__getattribute__(self, name)
