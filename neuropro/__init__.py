"""NeuroPro turns a table into a small neural network that a person can read.

The names that scripts use are listed in `__init__.pyi`. Importing this package loads none of them, and so neither
pandas, Qt nor the compiler.
"""

import lazy_loader

__getattr__, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
__all__ = [name for name in _names if not name.startswith("NeuroPro")]  # the estimators need an optional library
