"""One match. Its replay, its review and its analysis board are three views of this screen."""
