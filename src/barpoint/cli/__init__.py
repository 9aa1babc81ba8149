"""The `barpoint` command. Private: rely on the commands, flags and JSON keys, not on these modules."""
