"""What each address opens: `#name` or `#name=argument`. Links that players have sent rely on these names."""

SCREENS = {
    "": "screens.home:HomeScreen",
    "new": "screens.play:NewGameScreen",
    "play": "screens.play:PlayScreen",
    "xgid": "screens.play:PositionScreen",
    "replay": "screens.replay:ReplayScreen",
    "match": "screens.replay:LinkedReplayScreen",
    "dice": "screens.dice:DiceScreen",
    "rules": "screens.rules:RulesScreen",
}

DIALOGS = {
    "keys": "dialogs.keys:KeysDialog",
    "menu": "dialogs.menu:MenuDialog",
    "open": "dialogs.open_link:OpenLinkDialog",
    "resign": "dialogs.menu:ResignDialog",
    "settings": "dialogs.settings:SettingsDialog",
    "setup": "dialogs.setup:SetupDialog",
    "share": "dialogs.share:ShareDialog",
}
