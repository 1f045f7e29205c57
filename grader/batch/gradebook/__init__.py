"""The third stage: the staff's decisions, the final grades, and their cells in the gradebook."""
