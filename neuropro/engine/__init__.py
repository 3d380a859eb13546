"""Networks and everything that is done to them. No Qt, no files, no printing."""
