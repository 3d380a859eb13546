"""A table and a design become a dataset: the values, the roles of the rows, and their coding as signals."""
