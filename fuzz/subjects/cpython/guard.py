"""Keeps what Python itself does for a call inside the scratch folder. It cannot stop C code.

As a program, it runs a script so: python guard.py SCRATCH SCRIPT
"""

from __future__ import annotations

import os
import sys
import warnings

REFUSED = tuple("""
    socket. subprocess. _posixsubprocess. os.system os.exec os.fork os.posix_spawn os.spawn os.kill
    signal.pthread_kill pty. webbrowser. syslog. resource. sqlite3.connect _thread.start os.chdir
    os.link os.symlink
""".split())
# These have no audit event, in some versions or in all.
REPLACED = """
    os.mkfifo os.mknod posix.mkfifo posix.mknod _posixsubprocess.fork_exec _thread.start_new_thread
    threading._start_new_thread
""".split()
# For each event that changes files, how many of its first arguments are their paths.
PATHS = dict.fromkeys("""
    os.mkdir os.remove os.rmdir os.truncate os.chmod os.chown os.utime os.setxattr os.removexattr
    shutil.rmtree
""".split(), 1)
PATHS["os.rename"] = 2
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


def confine(scratch: str, restart: object = None) -> None:
    """`restart` is the one command that the process may become."""

    def is_harmless(path: object) -> bool:
        path = f"/proc/self/fd/{path}" if isinstance(path, int) else path
        if not isinstance(path, (str, bytes, os.PathLike)):
            return False
        resolved = os.path.realpath(os.fsdecode(path))
        return resolved == os.devnull or resolved.startswith(scratch + os.sep)

    def audit(event: str, arguments: tuple[object, ...]) -> None:
        if event == "import" and str(arguments[0]).startswith("encodings."):
            raise ModuleNotFoundError(
                "listfuzz refuses to import a codec by a name that a call was given"
            )
        if event == "os.exec" and arguments[:2] == (sys.executable, restart):
            return
        if event == "_thread.start_joinable_thread" and __name__ == "__main__":
            return  # the script for a race has one, and no harness to upset
        is_writing = event == "open" and isinstance(arguments[2], int) and arguments[2] & WRITING
        paths = arguments[:1 if is_writing else PATHS.get(event, 0)]
        if event.startswith(REFUSED) or (paths and not all(map(is_harmless, paths))):
            raise PermissionError(f"listfuzz refuses {event}")

    def refuse(*arguments: object, **keywords: object) -> None:
        raise PermissionError("listfuzz refuses processes, threads and special files")

    for module, _, function in (name.partition(".") for name in REPLACED):
        setattr(__import__(module), function, refuse)
    for codec in "ascii", "latin-1", "utf-16", "utf-32":
        "".encode(codec)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.chdir(scratch)
    sys.dont_write_bytecode = True
    sys.addaudithook(audit)


def silence() -> None:
    """Text that waits in a buffer would look like a leak."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.stdout = sys.stderr = open(1, "w", errors="replace", closefd=False)
    sys.stdout.reconfigure(write_through=True)
    sys.unraisablehook = lambda details: None
    warnings.simplefilter("ignore")


if __name__ == "__main__":
    with open(sys.argv[2], "rb") as script:
        code = compile(script.read(), script.name, "exec")
    del sys.path[0]
    with open("/proc/self/cmdline", "rb") as words:
        command = words.read().split(b"\0")[:-1]
    execve = os.execve  # a script that starts itself again does so under this guard
    setattr(os, "execve", lambda path, _, environment: execve(path, command, environment))
    confine(sys.argv[1], command)
    main = sys.modules["__main__"] = type(sys)("__main__")
    exec(code, vars(main))
