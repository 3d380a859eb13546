"""Learning rules that take the rows one by one. The compiled loops are in `loops`, which is imported on first use."""
