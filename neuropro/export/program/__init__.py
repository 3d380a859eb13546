"""A formula lowered to a program: plain arithmetic on numbers, for the exports that a computer runs.

Gaps, replaced values, computed fields, texts, winners and probabilities are all worked out here, once. A printer is
left to read each field as a number, to print the lines, and to name the results.
"""

from neuropro.export.program.lines import Target
from neuropro.export.program.lowering import lower
from neuropro.export.program.parts import Column, Output, Program
from neuropro.export.program.reading import Reader
from neuropro.formula.texts import UNSEEN

__all__ = ["UNSEEN", "Column", "Output", "Program", "Reader", "Target", "lower"]
