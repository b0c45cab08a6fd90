"""The server's socket."""

import errno
import socket
import sys
from contextlib import suppress

import click

# Each phone keeps a few connections open.
CONNECTIONS = 1000
OTHER_FILES = 200


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=CONNECTIONS)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            detail = (
                f"Port {port} is in use, perhaps by a tracker that is running. Choose another with --port."
            )
        else:
            detail = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise click.ClickException(detail) from error
    except (TypeError, UnicodeError) as error:
        raise click.ClickException(f"Cannot listen on {host}: it is no host name.") from error


def connection_limit() -> int:
    """As many as the system allows, after asking for more: macOS starts at 256 open files."""
    if sys.platform == "win32":
        return CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # Each may have an upload's temporary file too.
    wanted = 2 * CONNECTIONS + OTHER_FILES
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
        return max(OTHER_FILES, resource.getrlimit(resource.RLIMIT_NOFILE)[0] - OTHER_FILES) // 2
    return CONNECTIONS
