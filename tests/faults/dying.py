"""The command line, with two more arguments: how a statement starts, and how many steps after it to die.

A step is a statement that writes, or the commit, which is the last. Each is printed before it is run.
"""

import sqlite3
import sys

import psutil

from app.cli import main

WRITES = ("INSERT", "UPDATE", "CREATE", "ALTER", "COMMIT")

*arguments, first, fatal = sys.argv[1:]
connect, steps = sqlite3.connect, []


def watch(statement):
    words = " ".join(statement.split())
    under_way = steps[-1] != "COMMIT" if steps else words.startswith(first)
    # A trigger repeats the statement that set it off.
    if under_way and words.upper().startswith(WRITES) and words not in steps:
        print(f"Step: {words:.60}")
        if len(steps) == int(fatal):
            psutil.Process().kill()
        steps.append(words)


def watched(*given, **named):
    connection = connect(*given, **named)
    connection.set_trace_callback(watch)
    return connection


sqlite3.connect = watched
main(arguments)
