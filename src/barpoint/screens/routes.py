"""What each address opens. Links that players have sent rely on these names."""

from barpoint.runtime.routing import Route

_PLAY: dict[str, Route] = {
    # Games at this screen
    "": Route("play.start.update:open_start"),
    "play": Route("play.game.addresses:open_match"),
    "new": Route("play.game.addresses:open_new_game"),
    "xgid": Route("play.game.addresses:open_position"),
    "dice": Route("play.dice_check:open_dice_check"),
    "setup": Route("play.setup:open_setup", is_dialog=True),
    "menu": Route("play.menu:open_menu", is_dialog=True),
}

_FRIENDS: dict[str, Route] = {
    # Games with a friend
}

_LEARN: dict[str, Route] = {
    "rules": Route("learn.rules:open_rules"),
    "glossary": Route("learn.glossary:open_glossary"),
    "term": Route("learn.glossary:open_term", is_dialog=True),
}

_TRAIN: dict[str, Route] = {
    # Drills, leaks and collections
}

_ANALYSE: dict[str, Route] = {
    # The analysis board
    "analyse": Route("analyse.board.opening:open_analysis"),
    "editor": Route("analyse.board.opening:open_editor"),
    "met": Route("analyse.match_equity:open_tables"),
}

_RECORDER: dict[str, Route] = {
    # The recorder
}

_LIBRARY: dict[str, Route] = {
    # The library, results and backup
}

_ONE_MATCH: dict[str, Route] = {
    # Replay and review
}

_FILES_AND_LINKS: dict[str, Route] = {
    # Import, export and sharing
}

_SETTINGS = {
    "settings": Route("settings.preferences:open_settings", is_dialog=True),
    "keys": Route("settings.keys:open_keys", is_dialog=True),
}

ROUTES = (
    _PLAY | _FRIENDS | _LEARN | _TRAIN | _ANALYSE | _RECORDER | _LIBRARY | _ONE_MATCH | _FILES_AND_LINKS | _SETTINGS
)
