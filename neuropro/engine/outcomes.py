"""Why training ended, in words, and what to try next."""

from neuropro.language import phrase, tr

_STUCK = phrase("Try Shake, more neurons, another optimizer or a wider tolerance; Data check shows rows that conflict.")
_HIDDEN = phrase("The best weights were kept. A network with a hidden layer can bend the boundary.")
_TEST = phrase("Test the network.")

OUTCOMES = {
    "untrained": (phrase("The network is not trained yet."), phrase("Choose Train.")),
    "changed": (phrase("The network has been changed since it was trained."), phrase("Train it again.")),
    "solved": (phrase("Every training row is solved."), phrase("Test the network, then simplify it.")),
    "stalled": (phrase("Training could improve no further."), _STUCK),
    "zero step": (phrase("Zero step: no move of the weights lowers the score."), _STUCK),
    "infinite step": (phrase("Infinite step: the weights grow without limit."), phrase("Try a weight penalty.")),
    "overfitting": (
        phrase("The validation rows stopped improving, so the weights that did best on them were kept."),
        phrase("Test the network, then simplify it."),
    ),
    "limit": (phrase("The cycle limit was reached."), phrase("Train again to continue, or try another optimizer.")),
    "stopped": (phrase("Stopped; the best weights so far were kept."), phrase("Train again to continue.")),
    "computed": (phrase("The weights have been worked out; this kind needs no iteration."), _TEST),
    "finished": (phrase("All the epochs are done."), _TEST),
    "converged": (phrase("The rule has converged: no training row is wrong."), _TEST),
    "settled": (phrase("The error has stopped changing."), _TEST),
    "threshold": (phrase("The error has fallen to its threshold."), _TEST),
    "lowest rate": (phrase("Even the lowest rate no longer lowers the error."), _TEST),
    "diverged": (phrase("The weights grew without limit."), phrase("Lower the learning rate, and reinitialize.")),
    "inseparable": (
        phrase("The weights go round in a circle: the classes are not linearly separable, so one layer cannot do it."),
        _HIDDEN,
    ),
    "unseparated": (
        phrase("Some rows are still wrong at the epoch limit: the classes are probably not linearly separable."),
        _HIDDEN,
    ),
    "imported": (phrase("The weights were read from a file."), _TEST),
    "simplified": (phrase("The network has been simplified."), phrase("Read its formula, and test it.")),
    "fitted": (phrase("The constants were fitted by least squares."), phrase("Read the equation, and test it.")),
    "found": (phrase("The formula was chosen by cross-validation."), phrase("Read it, and test it.")),
}


def outcome_text(outcome: str) -> str:
    return " ".join(map(tr, OUTCOMES.get(outcome, ())))
