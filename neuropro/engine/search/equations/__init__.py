"""Equations as a form of model.

`theory` weighs the forms of a textbook (`regression`) against the laws that a search grows (`beam`), and their average
sits on the committee. `offering` turns both into candidates for the curve.
"""
