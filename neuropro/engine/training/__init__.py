"""Training: the objective, the optimizers and the learning rules."""
