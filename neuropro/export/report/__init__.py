"""A report is one `document.Document`, which `html` and `word` print."""
