"""Direction rules. Each `aim` sets the direction from the state of the walk; at age 0 it starts afresh."""
