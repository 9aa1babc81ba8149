"""One module for each dialog; `routes.py` lists them. Private."""
