"""A round of drills, from whatever source."""
