import json
import re
import socket
import subprocess
import sys
import tomllib
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from barpoint.cli.main import main
from barpoint.cli.relay_flags import DEFAULT_RELAYS
from barpoint.site import load_site
from barpoint.site.files import read_folder
from barpoint.site.hosts import CACHE_FOREVER, page_policy, security_headers
from barpoint.site.relays import relays_of, with_relays
from tests.needs import ROOT

BARPOINT = str(Path(sys.executable).with_name("barpoint"))


@pytest.fixture(scope="module")
def site():
    return load_site()


def test_build_writes_the_same_site_every_time(site, tmp_path):
    assert main(["build", str(tmp_path), "--no-relays"]) == 0
    written = read_folder(tmp_path)
    assert {name: written[name] for name in site} == site


def test_the_preview_picture_gets_the_sites_address(tmp_path):
    main(["build", str(tmp_path), "--url", "https://example.org/a&b", "--no-relays"])
    assert 'og:image" content="https://example.org/a&amp;b/preview.png"' in (tmp_path / "index.html").read_text()
    assert (tmp_path / "preview.png").read_bytes().startswith(b"\x89PNG")


def test_a_build_holds_what_static_hosts_look_for(tmp_path):
    main(["build", str(tmp_path), "--url", "https://example.org/a&b", "--relay", "ws://127.0.0.1:7447"])
    assert 'href="https://example.org/a&amp;b/"' in (tmp_path / "404.html").read_text()
    rules = {}
    for block in re.split(r"\n(?=/)", (tmp_path / "_headers").read_text().strip()):
        path, *headers = block.split("\n  ")
        rules[path] = dict(header.split(": ", 1) for header in headers)
    assert rules == {"/*": security_headers(["ws://127.0.0.1:7447"]), "/assets/*": {"Cache-Control": CACHE_FOREVER}}


def test_the_page_and_manifest_name_only_files_of_the_site(site):
    links = re.findall(r'(?:src|href)="([^"#]+)', site["index.html"].decode())
    icons = [icon["src"] for icon in json.loads(site["manifest.webmanifest"])["icons"]]
    assert links and icons
    assert set(links + icons) <= site.keys()


def test_the_notices_cover_what_ships(site):
    text = site["licences.txt"].decode()
    for words in (
        "MIT License",
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "Apache License",
        "Lars Heuer",
    ):
        assert words in text


def test_the_page_its_policy_and_its_release_follow_the_choice_of_relays(site):
    assert relays_of(site) == []
    assert not any(b"nos.lol" in content for content in site.values())
    chosen = with_relays(site, ["WS://127.0.0.1:7447/", "ws://127.0.0.1:7447", "wss://example.org/Relay"])
    assert relays_of(chosen) == ["ws://127.0.0.1:7447", "wss://example.org/Relay"]
    assert b"connect-src 'self' ws://127.0.0.1:7447 wss://example.org;" in chosen["index.html"]
    builds = site, chosen, with_relays(site, ["wss://example.org"])
    releases = [re.search(rb'barpoint-release" content="(\w+)"', each["index.html"])[1] for each in builds]
    assert len(set(releases)) == 3
    assert all(b'"id": "%b"' % release in each["sw.js"] for release, each in zip(releases, builds, strict=True))


def test_netlify_sends_the_headers_of_the_default_build(tmp_path):
    main(["build", str(tmp_path)])  # Only read as text: no browser is ever given this site.
    assert page_policy(DEFAULT_RELAYS) in (tmp_path / "index.html").read_text()
    rules = {rule["for"]: rule["values"] for rule in tomllib.loads((ROOT / "netlify.toml").read_text())["headers"]}
    assert rules["/*"] == security_headers(DEFAULT_RELAYS)
    assert rules["/assets/*"] == {"Cache-Control": CACHE_FOREVER}
    assert not re.search("'unsafe-(eval|inline)'", page_policy())


def test_serve_prints_its_address_and_serves_only_the_site(site):
    relay = "ws://127.0.0.1:7447"
    command = [BARPOINT, "--port", "0", "--no-browser", "--relay", relay]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(address + "?from=chat") as response:
                assert response.read() == with_relays(site, [relay])["index.html"]
                assert f"connect-src 'self' {relay};" in response.headers["Content-Security-Policy"]
            with pytest.raises(urllib.error.HTTPError, match="404"):
                direct.open(address + "pyproject.toml")
        finally:
            server.terminate()


def test_a_busy_port_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port), "--no-browser", "--no-relays"]) == 1
    assert f"Port {port} is in use" in capsys.readouterr().err
