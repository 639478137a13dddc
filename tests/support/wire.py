"""Bare connections to a test's own site, for clients that a library is too polite to be."""

import socket


def connect(port, segment_bytes=None):
    """Small segments, as on a real network, keep the server's buffer in the system small too."""
    connection = socket.socket()
    if segment_bytes:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, segment_bytes)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
    connection.settimeout(60)
    connection.connect(("127.0.0.1", port))
    return connection


def request(line, headers=None):
    fields = {"Host": "localhost"} | (headers or {})
    lines = [f"{line} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items())]
    return "\r\n".join([*lines, "", ""]).encode()


def read_until(connection, wanted):
    received = b""
    while wanted not in received:
        part = connection.recv(4096)
        assert part, f"closed after {received}"
        received += part
    return received


def open_socket(port, path, headers=None, **options):
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": 13,
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    connection = connect(port, **options)
    connection.sendall(request(f"GET /ws/{path}", upgrade | (headers or {})))
    return connection
