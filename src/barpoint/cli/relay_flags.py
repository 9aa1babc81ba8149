"""`--relay` and `--no-relays`, which `serve` and `build` share. Nothing else knows the default list."""

import argparse

from barpoint.errors import BarpointError
from barpoint.site import Site, load_site
from barpoint.site.relays import relay_address, with_relays

# docs/hosting.md says why these. netlify.toml names them too.
DEFAULT_RELAYS = (
    "wss://relay.primal.net",
    "wss://relay.nostr.net",
    "wss://nostr.bitcoiner.social",
    "wss://nostr.oxtr.dev",
    "wss://purplerelay.com",
    "wss://relay.ditto.pub",
)


def add_relay_flags(parser: argparse.ArgumentParser) -> None:
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument(
        "--relay",
        action="append",
        type=_relay,
        metavar="URL",
        help=f"a Nostr relay for live play; may be repeated (default {', '.join(DEFAULT_RELAYS)})",
    )
    choice.add_argument("--no-relays", action="store_true", help="friends play only by sending links")


def chosen_site(args: argparse.Namespace) -> Site:
    return with_relays(load_site(), () if args.no_relays else args.relay or DEFAULT_RELAYS)


def _relay(text: str) -> str:
    try:
        return relay_address(text)
    except BarpointError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
