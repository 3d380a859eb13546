"""How far the compiler has come, for those who wait for it. Asking does not load it."""

from neuropro.language import tr

USUAL_FUNCTIONS = 75  # about as many as a first search and a first training compile

now = False
functions = 0  # compiled so far by this process


def fraction() -> float:
    return min(functions / USUAL_FUNCTIONS, 0.99)


def activity() -> str:
    return tr("Preparing the calculations for this computer, once only")
