"""Parts that several windows and dialogs share."""
