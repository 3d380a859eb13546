"""Why training ended, in words, and what to try next."""

from neuropro.language import phrase, tr

_STUCK = phrase("Try Shake, more neurons, another optimizer or a wider tolerance; Data check shows rows that conflict.")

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
    "simplified": (phrase("The network has been simplified."), phrase("Read its formula, and test it.")),
    "found": (phrase("The formula was chosen by cross-validation."), phrase("Read it, and test it.")),
}


def outcome_text(outcome: str) -> str:
    return " ".join(map(tr, OUTCOMES.get(outcome, ())))
