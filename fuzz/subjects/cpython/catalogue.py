"""Finds the callables that programs may call: the default set, and what --module names."""

import array
import collections
import contextlib
import importlib
import keyword
import os
import re
import sys
import types
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Set, Tuple

# The standard library's code that can take a list and has no effect outside the process. Of these,
# only what is public and written in C is called, and json's wrappers.
DEFAULT_SET = """
    builtins array bisect collections csv decimal.Decimal functools heapq io.BytesIO io.StringIO
    itertools json marshal math operator pickle struct types.GenericAlias types.MappingProxyType
    types.SimpleNamespace xml.etree.ElementTree.Element
""".split()
LEFT_OUT = {
    # These evaluate or unpickle what they are given,
    *"eval exec compile type load loads Unpickler breakpoint call".split(),
    # or look it up,
    *"getattr setattr delattr hasattr attrgetter methodcaller vars dir globals locals".split(),
    *"super format_map str.format str.encode bytes.decode bytearray.decode".split(),
    *"Element.find findall findtext iterfind".split(),
    # or have an effect that lasts.
    *"open print input register_dialect unregister_dialect field_size_limit".split(),
    # This is types.GenericAlias, over and over.
    "__class_getitem__",
}
# In any class, these belong to the workings of the class and not to what it does with a list.
MACHINERY = """
    __new__ __del__ __class__ __init_subclass__ __subclasshook__ __getattribute__ __getattr__
    __setattr__ __delattr__ __get__ __set__ __delete__ __dir__ __sizeof__ __annotate_func__
""".split()
# Their iterators' classes have no name that holds from release to release.
SAMPLES: Dict[str, Any] = {
    "list": [],
    "bytearray": bytearray(),
    "array": array.array("b"),
    "deque": collections.deque(),
}

ANY_NUMBER = 255
STAR_FLAGS = 0x0C  # of code that has *arguments or **keywords
MOST_GUESSES, MOST_TABLED, MOST_WORDS = 4000, 200, 16000
KEYWORD = rb"[a-z][a-z_]{1,23}"
RELOCATION = rb"(?s)(?:\x08\0|\x03\x04)\0{6}(...)\0{5}"  # a relative one, on x86-64 or Arm
NATIVE_FUNCTIONS = (
    types.BuiltinFunctionType,
    types.MethodDescriptorType,
    types.WrapperDescriptorType,
)


class Entry(NamedTuple):
    """catalogue.c reads these fields by their places. See lf_callable for what they mean."""

    name: str
    module: str
    same_as: int  # this and the next count from 1
    owner: int
    least: int
    most: int
    is_hidden: bool
    is_target: bool
    is_third_party: bool
    keywords: List[str]
    function: Any


entries: List[Entry] = []
places: Dict[object, int] = {}  # by name, and by identity
guesses: Dict[str, None] = {}
vocabulary: Dict[str, None] = {}  # all the words of the extensions, and so of their errors


def is_standard(module: str) -> bool:
    top = module.partition(".")[0]
    if sys.version_info >= (3, 10):
        return top in sys.stdlib_module_names
    path = getattr(sys.modules.get(top), "__file__", None) or os.__file__
    return path.startswith(os.path.dirname(os.__file__) + os.sep) and "-packages" not in path


def is_plain_name(name: object) -> bool:
    return (
        isinstance(name, str)
        and name.isascii()
        and name.isidentifier()
        and not keyword.iskeyword(name)
    )


def is_extension(module: object) -> bool:
    return str(getattr(module, "__file__", "")).endswith(".so")


def is_native(thing: object) -> bool:
    if isinstance(thing, type):
        return not any(isinstance(member, types.FunctionType) for member in vars(thing).values())
    return isinstance(thing, NATIVE_FUNCTIONS)


def parameters_of(function: Any) -> Tuple[int, int, List[str]]:
    """The least and the most arguments, and the keywords. What a docstring says is only a hint."""
    documentation = getattr(function, "__doc__", None)
    mentioned = re.findall(
        r"\b([a-z_]\w*)\*?=", documentation if isinstance(documentation, str) else ""
    )
    code = getattr(function, "__code__", None)
    if isinstance(code, types.CodeType) and not isinstance(function, types.MethodType):
        named = code.co_argcount + code.co_kwonlyargcount
        has_stars = code.co_flags & STAR_FLAGS
        return (
            max(0, code.co_argcount - len(getattr(function, "__defaults__", None) or ())),
            ANY_NUMBER if has_stars else named,
            [*code.co_varnames[:named], *mentioned],
        )
    signature = getattr(function, "__text_signature__", None)
    if not isinstance(signature, str):
        initialiser = getattr(function, "__init__") if isinstance(function, type) else None
        if hasattr(initialiser, "__code__"):
            mentioned += parameters_of(initialiser)[2]
        return 0, ANY_NUMBER, mentioned
    parameters = re.findall(r"(?:^\(|, ?)\s*([$*]*\w+|[*/])(=?)", signature)
    if isinstance(function, types.BuiltinFunctionType):  # it is bound already
        parameters = [each for each in parameters if not each[0].startswith("$")]
    names = [name for name, _ in parameters]
    positional = next((i for i, name in enumerate(names) if name.startswith("*")), len(names))
    least = sum(name != "/" and not default for name, default in parameters[:positional])
    has_stars = any(name.startswith("*") and name != "*" for name in names)
    most = ANY_NUMBER if has_stars else sum(name not in "*/" for name in names)
    return least, most, names[names.index("/") if "/" in names else 0:] + mentioned


class Survey:
    """Lists what one name stands for."""

    def __init__(self, module: str, is_default: bool, is_target: bool) -> None:
        self.module, self.is_default, self.is_target = module, is_default, is_target
        self.package = module.partition(".")[0]
        self.homes: Set[str] = {module}  # the modules in which its callables were defined

    def owns(self, thing: object) -> bool:
        """What a module has only imported is not its own, unless that is its part in C."""
        home = getattr(thing, "__module__", None)
        if not isinstance(home, str) or home not in sys.modules:
            return True
        is_own = home.partition(".")[0].lstrip("_") == self.package.lstrip("_") or (
            "." not in home and is_extension(sys.modules[home]) and not is_standard(home)
        )
        if is_own:
            self.homes.add(home)
        return is_own

    def wants(self, name: str, thing: object) -> bool:
        parts = name.split(".")
        last = parts[-1]
        is_special = last.startswith("__") and last.endswith("__")
        if (
            not all(map(is_plain_name, parts))
            or name in places
            or last in MACHINERY
            or not callable(thing)
        ):
            return False
        if not self.is_default:
            return is_special or not last.startswith("_") or is_native(thing)
        if isinstance(thing, type) and issubclass(thing, BaseException):
            if thing.__basicsize__ == thing.__mro__[1].__basicsize__:
                return False  # it is only its base by another name
        return (
            (is_native(thing) or self.package == "json")
            and (is_special or not last.startswith("_"))
            and last not in LEFT_OUT
            and ".".join(parts[-2:]) not in LEFT_OUT
        )

    def add(
        self, name: str, module: str, thing: Any, owner: int = 0, is_hidden: bool = False
    ) -> int:
        least, most, keywords = parameters_of(thing)
        place = places[name] = len(entries) + 1
        same_as = places.setdefault((id(thing), entries[owner - 1].same_as if owner else 0), place)
        entries.append(
            Entry(
                name,
                module,
                same_as,
                owner,
                min(least, ANY_NUMBER),
                min(most, ANY_NUMBER),
                is_hidden,
                self.is_target,
                not is_standard(self.package),
                list(dict.fromkeys(filter(is_plain_name, keywords))),
                thing,
            )
        )
        return place

    def add_member(self, name: str, module: str, owner: int) -> None:
        is_hidden = entries[owner - 1].is_hidden
        kind, member = entries[owner - 1].function, name.rpartition(".")[2]
        found = next((vars(base)[member] for base in kind.__mro__ if member in vars(base)), None)
        if isinstance(found, (types.GetSetDescriptorType, property)) and not self.is_default:
            if self.wants(name, found.__set__) and not member.startswith("_"):
                self.add(name + ".__set__", module, found.__set__, owner, is_hidden)
        needs_instance = not isinstance(
            found, (staticmethod, classmethod, types.ClassMethodDescriptorType)
        )
        thing = found if needs_instance else getattr(kind, member, None)
        needs_instance &= hasattr(type(thing), "__get__")
        if (
            self.wants(name, thing)
            and not isinstance(thing, type)
            and (needs_instance or not is_hidden)
        ):
            self.add(name, module, thing, owner if needs_instance else 0, is_hidden)

    def add_with_members(self, name: str, module: str, thing: Any, is_hidden: bool = False) -> None:
        place = self.add(name, module, thing, is_hidden=is_hidden)
        if isinstance(thing, type):
            inherited = [
                base for base in thing.__mro__[1:-1] if not self.is_default and self.owns(base)
            ]
            for member in [member for base in (thing, *inherited) for member in vars(base)]:
                self.add_member(f"{name}.{member}", module, place)

    def add_module(self, name: str) -> None:
        module = sys.modules[name]
        exported = getattr(module, "__all__", ())
        # Of several names for one thing, the first is the one that findings have.
        members = sorted(
            vars(module).items(),
            key=lambda pair: (getattr(pair[1], "__name__", "") != pair[0], len(str(pair[0]))),
        )
        for member, thing in members:
            if (
                not callable(thing)
                or str(member).startswith("__")
                or not (self.owns(thing) or member in exported)
            ):
                continue
            for prefix in ("", "builtins.") if name == "builtins" else (name + ".",):
                if self.wants(f"{prefix}{member}", thing) and self.wants(f"{name}.{member}", thing):
                    self.add_with_members(prefix + member, name if prefix else "", thing)

    def add_hidden_classes(self) -> None:
        """Those that a function returns, and that no module has by name."""
        for kind in subclasses(object):
            name = f"{getattr(kind, '__module__', '')}.{kind.__name__}"
            if (
                getattr(kind, "__module__", "") in self.homes
                and (id(kind), 0) not in places
                and self.wants(name, kind)
            ):
                self.add_with_members(name, "", kind, is_hidden=True)

    def import_extensions(self) -> None:
        """A package may import its parts in C only when they are first needed."""
        for folder in getattr(sys.modules[self.module], "__path__", ()):
            for parent, _, files in os.walk(folder):
                for file in sorted(name for name in files if name.endswith(".so")):
                    parts = os.path.relpath(os.path.join(parent, file), folder).split(os.sep)
                    with contextlib.suppress(ImportError):  # it may be a plain library
                        path = [self.module, *parts[:-1], file.partition(".")[0]]
                        importlib.import_module(".".join(path))

    def add_package(self) -> None:
        if not self.is_default:
            self.import_extensions()
        inside = [
            name
            for name, module in list(sys.modules.items())
            if name.startswith(self.module + ".") and isinstance(module, types.ModuleType)
        ]
        for name in [self.module, *sorted(inside)]:
            self.add_module(name)
        self.homes.update(inside)
        if self.package != "builtins":  # whose hidden classes are the interpreter's workings
            self.add_hidden_classes()

    def add_path(self, path: List[str]) -> None:
        name = ".".join([self.module, *path])
        things = [sys.modules[self.module]]
        for part in path:
            things.append(getattr(things[-1], part))
        if isinstance(things[-2], type) and not isinstance(things[-1], type):
            owner = name.rpartition(".")[0]  # whose calls give the method its receivers
            self.add_member(
                name, self.module, places.get(owner) or self.add(owner, self.module, things[-2])
            )
        elif callable(things[-1]) and name not in places:
            self.owns(things[-1])
            self.add_with_members(name, self.module, things[-1])

    def guess_keywords(self, first: int) -> None:
        """C code need not declare its keywords, but it must have them among its strings. Mostly
        they are in a table, which the loader has to relocate."""
        for home in filter(is_extension, map(sys.modules.get, sorted(self.homes))):
            with open(getattr(home, "__file__"), "rb") as file:
                binary = file.read()
            words = re.findall(rb"\0(%s)(?=\0)" % KEYWORD, binary)[:MOST_GUESSES]
            guesses.update(dict.fromkeys(word.decode() for word in words))
            vocabulary.update(dict.fromkeys(re.findall(KEYWORD.decode(), binary.decode("latin-1"))))
            targets = (int.from_bytes(each, "little") for each in re.findall(RELOCATION, binary))
            matches = (re.match(rb"(%s)\0" % KEYWORD, binary[at:at + 32]) for at in targets)
            tabled = {match[1].decode() for match in matches if match}.difference(vars(home))
            for entry in entries[first:]:
                if entry.most == ANY_NUMBER and len(tabled) <= MOST_TABLED:
                    entry.keywords.extend(filter(is_plain_name, sorted(tabled)))


def subclasses(kind: type) -> Iterator[type]:
    for each in type.__subclasses__(kind):
        yield each
        yield from subclasses(each)


def import_longest_prefix(name: str) -> Tuple[str, List[str]]:
    module, *path = name.split(".")
    importlib.import_module(module)
    while path and (
        f"{module}.{path[0]}" in sys.modules or not hasattr(sys.modules[module], path[0])
    ):
        module += "." + path.pop(0)
        importlib.import_module(module)
    return module, path


def add(name: str, is_default: bool, is_target: bool) -> None:
    module, path = import_longest_prefix(name)
    survey, first = Survey(module, is_default, is_target), len(entries)
    if path:
        survey.add_path(path)
    else:
        survey.add_package()
    if not is_default:
        survey.guess_keywords(first)


def explain(name: str, error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
        advice = "install it there, or set PYTHONPATH"
        return f"{sys.executable} has no module or callable of that name; {advice}"
    if isinstance(error, SystemExit):
        return f"the import exits, with {error.code!r}"
    advice = (
        "; it needs ASan's runtime in LD_PRELOAD"
        if "undefined symbol: __asan" in str(error)
        else ""
    )
    return f"the import fails with {type(error).__name__}: {error}{advice}"


def include(name: str) -> Optional[str]:
    """For one name from --module. Returns None, or what is wrong."""
    try:
        with contextlib.redirect_stdout(sys.stderr):
            add(name, is_default=False, is_target=True)
    except BaseException as error:
        return explain(name, error)
    prefix = "" if name == "builtins" else name + "."
    return (
        None
        if any(f"{each.name}.".startswith(prefix) for each in entries)
        else "it has nothing to call"
    )


def add_iterators(name: str, is_target: bool) -> List[type]:
    """Returns the classes that belong to that type of sequence."""
    sample = SAMPLES[name]
    kinds: List[type] = [type(iter(sample)), type(reversed(sample))]
    for kind, suffix in zip(kinds, ["iterator", "reverse_iterator"]):
        if kind is not reversed:
            Survey("builtins", True, is_target).add_with_members(f"{name}_{suffix}", "", kind, True)
    return [type(sample), *kinds] + ([] if name == "deque" else [memoryview])


def finish(tested: str) -> Tuple[List[Entry], List[str], List[str]]:
    """Another sequence than list goes only to its own classes, as the rest would just iterate."""
    is_target = not entries
    families = {name: add_iterators(name, is_target) for name in SAMPLES}
    for name in DEFAULT_SET:
        with contextlib.suppress(ImportError):  # an interpreter may be older, or built without it
            add(name, True, is_target)
    if is_target and tested != "list":
        wanted = [iter, *families[tested]]
        for place, each in enumerate(entries):
            owner = entries[places.get(each.name.rpartition(".")[0], place + 1) - 1]
            entries[place] = each._replace(is_target=owner.function in wanted)
    guesses.update(dict.fromkeys(word for each in entries for word in each.keywords))
    words = list(filter(is_plain_name, vocabulary))[:MOST_WORDS]
    return entries, list(filter(is_plain_name, guesses)), words
