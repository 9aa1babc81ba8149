"""Train: drills, leaks, trainers and collections."""
