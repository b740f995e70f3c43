from contextlib import ExitStack

import pytest

from cli.web.server import Server


@pytest.fixture
def serve(shell, tmp_path_factory, monkeypatch):
    """`serve()` is a server of the test's folder, shared, with both listeners on loopback."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("private")))
    with ExitStack() as servers:

        def start(named=None, share=True, **options):
            options = {"port": 0, "share_host": "127.0.0.1", **options}
            return servers.enter_context(Server(named, share=share, **options))

        yield start
