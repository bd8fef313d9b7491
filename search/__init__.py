"""The search algorithms. They know a link source and a heuristic, nothing else."""
