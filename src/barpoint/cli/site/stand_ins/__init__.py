"""Small modules that ship in the place of large ones which the runtime imports at every start and never uses."""
