"""A game in which this browser has no seat: watching it, asking for a seat, or having lost one."""
