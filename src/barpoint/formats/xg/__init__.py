"""eXtreme Gammon's own files: `.xg` and `.xgp`."""
