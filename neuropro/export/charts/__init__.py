"""The plots about a network, as data. The window and the report show these same ones."""
