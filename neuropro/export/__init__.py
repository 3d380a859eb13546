"""A network's formula, printed for people and for other programs."""
