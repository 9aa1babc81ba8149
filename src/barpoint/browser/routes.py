"""What each address opens: `#name` or `#name=argument`. Links that players have sent rely on these names."""

SCREENS = {
    "": "screens.home:HomeScreen",
    "new": "screens.starting:NewGameScreen",
    "play": "screens.play:PlayScreen",
    "xgid": "screens.starting:PositionScreen",
    "replay": "screens.replay:ReplayScreen",
    "match": "screens.replay:LinkedReplayScreen",
    "dice": "screens.dice:DiceScreen",
    "library": "screens.library:LibraryScreen",
    "editor": "screens.editor:EditorScreen",
    "rules": "screens.rules:RulesScreen",
    "learn": "screens.learn:LearnScreen",
    "review": "screens.review:ReviewScreen",
    "analysis": "screens.review:AnalysisScreen",
    "retry": "screens.review:RetryScreen",
    "drills": "screens.drills:DrillsScreen",
    "practice": "screens.drills:PracticeScreen",
    "drill": "screens.drills:SharedDrillScreen",
    "progress": "screens.progress:ProgressScreen",
    "friends": "screens.friends:FriendsScreen",
    "friend": "screens.friend:FriendScreen",
    "turn": "screens.turn:TurnScreen",
    "watch": "screens.turn:WatchScreen",
}

DIALOGS = {
    "backup": "dialogs.library:BackupDialog",
    "export": "dialogs.export:ExportDialog",
    "import": "dialogs.importing:ImportDialog",
    "keys": "dialogs.keys:KeysDialog",
    "menu": "dialogs.menu:MenuDialog",
    "open": "dialogs.open_link:OpenLinkDialog",
    "resign": "dialogs.menu:ResignDialog",
    "settings": "dialogs.settings:SettingsDialog",
    "setup": "dialogs.setup:SetupDialog",
    "share": "dialogs.share:ShareDialog",
}
