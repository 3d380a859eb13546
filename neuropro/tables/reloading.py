"""Recognising a table's rows in a fresh reading of its source."""


def reloaded(old, new):
    return new
