"""Position IDs: XGID, GNUbg ID and OGID."""
