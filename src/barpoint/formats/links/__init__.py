"""What goes into a link, after the `#`."""
