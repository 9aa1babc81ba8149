"""One module for each screen; `routes.py` lists them. Private."""
