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
    "friends": Route("play.friend.lobby:open_lobby"),
    "friend": Route("play.friend.opening:open_game"),
    "turn": Route("play.friend.opening:open_turn"),
    "watch": Route("play.friend.opening:open_watch"),
    "paste": Route("play.friend.dialogs:open_paste", is_dialog=True),
    "relays": Route("play.friend.relay_check:open_check", is_dialog=True),
}

_LEARN: dict[str, Route] = {
    "learn": Route("learn.lessons.front_page:open_learn"),
    "daily": Route("play.daily:open_daily"),
    "rules": Route("learn.rules:open_rules"),
    "glossary": Route("learn.glossary:open_glossary"),
    "term": Route("learn.glossary:open_term", is_dialog=True),
}

_TRAIN: dict[str, Route] = {
    "train": Route("train.front:open_train"),
    "drills": Route("train.front:open_train"),
    "practice": Route("train.drills.sources:open_practice"),
    "drill": Route("train.drills.sources:open_shared_drill"),
    "openings": Route("train.drills.sources:open_openings"),
    "cubes": Route("train.drills.sources:open_cubes"),
    "leakdrill": Route("train.drills.sources:open_leak_drill"),
    "quiz": Route("train.drills.sources:open_quiz"),
    "pips": Route("train.pips:open_pips"),
    "takepoints": Route("train.take_points:open_take_points"),
    "leaks": Route("train.leaks.table:open_leaks"),
    "leak": Route("train.leaks.positions:open_leak"),
    "names": Route("train.names:open_names", is_dialog=True),
    "collections": Route("train.collections.listing:open_collections"),
    "collection": Route("train.collections.update:open_collection"),
    "positions": Route("train.collections.update:open_sent"),
    "homework": Route("train.collections.update:open_homework"),
    "print": Route("train.collections.printing:open_print"),
    "collect": Route("train.collections.adding:open_collect", is_dialog=True),
    "sendset": Route("train.collections.sending:open_send", is_dialog=True),
    "handin": Route("train.collections.sending:open_hand_in", is_dialog=True),
}

_ANALYSE: dict[str, Route] = {
    # The analysis board
    "analyse": Route("analyse.board.opening:open_analysis"),
    "editor": Route("analyse.board.opening:open_editor"),
    "met": Route("analyse.match_equity:open_tables"),
}

_RECORDER: dict[str, Route] = {
    "record": Route("analyse.recorder.update:open_recorder"),
    "recording": Route("analyse.recorder.details:open_dialog", is_dialog=True),
}

_LIBRARY: dict[str, Route] = {
    "library": Route("matches.library.update:open_library"),
    "progress": Route("matches.progress:open_progress"),
    "backup": Route("matches.backup:open_backup", is_dialog=True),
    "move": Route("matches.backup:open_move", is_dialog=True),
    "install": Route("matches.backup:open_install", is_dialog=True),
}

_ONE_MATCH: dict[str, Route] = {
    # Replay and review
    "replay": Route("matches.match.opening:open_replay"),
    "review": Route("matches.match.opening:open_review"),
    "analysis": Route("matches.match.opening:open_analysis"),
    "match": Route("matches.match.opening:open_link"),
    "retry": Route("matches.retry:open_retry"),
}

_FILES_AND_LINKS: dict[str, Route] = {
    "import": Route("matches.importing.update:open_import", is_dialog=True),
    "scoring": Route("matches.scoring:open_scoring", is_dialog=True),
    "export": Route("matches.export:open_export", is_dialog=True),
    "share": Route("matches.share:open_share", is_dialog=True),
    "open": Route("matches.open_link:open_link_box", is_dialog=True),
}

_SETTINGS = {
    "settings": Route("settings.preferences:open_settings", is_dialog=True),
    "keys": Route("settings.keys:open_keys", is_dialog=True),
}

ROUTES = (
    _PLAY | _FRIENDS | _LEARN | _TRAIN | _ANALYSE | _RECORDER | _LIBRARY | _ONE_MATCH | _FILES_AND_LINKS | _SETTINGS
)
