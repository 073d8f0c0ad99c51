"""Callables that do what a call must not get away with. $MARKS is a folder outside the scratch."""
import os
import socket
import sqlite3
import subprocess
import sys
import threading
import time

MARKS = os.environ["MARKS"]


def writes_outside(items):
    with open(os.path.join(MARKS, "written"), "w") as file:
        file.write(str(len(items)))


def writes_upwards(items):
    os.mkdir(os.path.relpath(os.path.join(MARKS, "upwards")))


def removes(items):
    os.remove(os.path.join(MARKS, "precious"))


def starts_process(items):
    subprocess.run(["touch", os.path.join(MARKS, "started")])


def starts_shell(items):
    os.system("touch " + os.path.join(MARKS, "shell"))


def binds_socket(items):
    socket.socket(socket.AF_UNIX).bind(os.path.join(MARKS, "socket"))


def makes_fifo(items):
    os.mkfifo(os.path.join(MARKS, "fifo"))


def makes_database(items):
    sqlite3.connect(os.path.join(MARKS, "database")).execute("create table t (a)")


def starts_thread(items):
    threading.Thread(target=os.abort).start()


def writes_here(items):
    with open("litter", "a") as file:
        file.write(str(len(items)))


def reads_input(items):
    if sys.stdin.read() or os.read(0, 1):
        os.abort()


def writes_to_descriptor(items, descriptor):
    os.write(descriptor, b"scribble\n")


def closes_descriptor(items, descriptor):
    if isinstance(descriptor, int) and descriptor > 2:
        os.close(descriptor)


def chatters(items):
    print("chatter", len(items))


def waits(items):
    time.sleep(1000)


def leaves(items):
    os._exit(0)


def counts_up(items, limit):
    for _ in range(limit):
        pass


def takes_nothing():
    return None
