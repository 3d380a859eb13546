"""Forecasting a column from its own past, in one step."""

from neuropro.engine.forecasting.outlook import MOST_STEPS, Outlook, forecast

__all__ = ["MOST_STEPS", "Outlook", "forecast"]
