"""Keeps the window's thread from importing while a worker loads the libraries.

Two threads that enter one package by different modules can each wait for the other. Python then hands one of
them a module that is only half loaded.
"""

import threading

is_free = threading.Event()
is_free.set()


def wait_for_libraries() -> None:
    is_free.wait()
