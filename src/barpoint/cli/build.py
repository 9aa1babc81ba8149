"""`barpoint build DIR`: write the static site."""

import argparse
from pathlib import Path
from urllib.parse import urlsplit

from barpoint.cli.relay_flags import add_relay_flags, chosen_site
from barpoint.formats.errors import printable
from barpoint.site.hosts import host_files, with_address
from barpoint.site.output import write_site
from barpoint.site.relays import relays_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=_folder, help="where to write; other files there are left alone")
    parser.add_argument(
        "--url", type=_address, help="the site's public address, which chat apps need to find its preview picture"
    )
    add_relay_flags(parser)


def run(args: argparse.Namespace) -> None:
    site = chosen_site(args)
    if args.url:
        site["index.html"] = with_address(site["index.html"], args.url)
    written = write_site(site, args.folder, unless_there=host_files(relays_of(site), args.url or "/"))
    print(f"Wrote {written} files to {printable(args.folder)}")


def _folder(text: str) -> Path:
    # An unset shell variable must not mean "here".
    if not text:
        raise argparse.ArgumentTypeError("the folder's name is empty")
    return Path(text)


def _address(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise argparse.ArgumentTypeError(f"{text!r} is not an address like https://example.org/backgammon/")
    return text.removesuffix("index.html").rstrip("/") + "/"
