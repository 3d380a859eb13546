"""Working through a formula for one case."""

from neuropro.formula import Case, Working, example

__all__ = ["Case", "Working", "example"]
