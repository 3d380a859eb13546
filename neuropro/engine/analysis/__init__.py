"""Questions put to a network or a table. Nothing here changes a weight."""
