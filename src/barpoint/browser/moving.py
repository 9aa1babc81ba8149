"""The base of every screen on which a play is made on the board."""

from barpoint.browser.screen import Screen
from barpoint.errors import BarpointError
from barpoint.session.pending_play import Move, PendingPlay, Swap, Undo
from barpoint.ui.speech import describe_move


class MovingScreen(Screen):
    """Set `hand`, draw it with `scene_of` and `hand_buttons`, show `refusal` as the status, and write `do_done`."""

    takes_moves = True
    hand: PendingPlay | None = None
    refusal = ""

    def move(self, move: Move) -> None:
        if self.hand is None:
            return
        try:
            before, self.hand, self.refusal = self.hand, self.hand.after(move), ""
        except BarpointError as error:
            self.refusal = error.message
            self.shell.say(self.refusal)
        else:
            self.shell.say(describe_move(before, self.hand))
            self.moved()

    def moved(self) -> None:
        """`hand` has changed."""

    def reach(self, source: int) -> dict[int, bool]:
        return self.hand.targets(source) if self.hand else {}

    def do_undo(self, _: str) -> None:
        self.move(Undo())

    def do_swap(self, _: str) -> None:
        self.move(Swap())
