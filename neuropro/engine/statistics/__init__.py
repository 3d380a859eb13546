"""The statistics by which a model of risk is judged, on plain arrays.

Wherever `groups` is given, it numbers each row's subject, and the interval counts subjects rather than rows.
"""
