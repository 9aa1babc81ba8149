"""A folder for each place, and in it a module or a folder for each screen or dialog. None imports another."""
