"""API Gateway's endpoint for pushes, on loopback, over real TLS with a certificate of its own."""

import ssl
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from botocore.httpsession import get_cert_path
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

_ERRORS = {403: "Forbidden", 410: "Gone", 429: "LimitExceeded"}


class PushGateway(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, folder: Path, certified_address: str) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"https://127.0.0.1:{self.server_port}/stage"
        self.received: dict[str, bytes] = {}
        self.posts: Counter[str] = Counter()
        self.status_for: Callable[[str], int] = lambda connection_id: 200

        certificate, key = _self_signed(certified_address)
        (folder / "server.pem").write_bytes(key + certificate)
        self.bundle = folder / "bundle.pem"
        """The usual authorities, and this server."""
        usual: Any = get_cert_path(True)
        self.bundle.write_bytes(Path(usual).read_bytes() + b"\n" + certificate)
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(folder / "server.pem")

    def finish_request(self, request: Any, client_address: Any) -> None:
        # A client may refuse the certificate, or give up waiting.
        with suppress(OSError), self._tls.wrap_socket(request, server_side=True) as secured:
            super().finish_request(secured, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: PushGateway

    def do_POST(self) -> None:
        connection_id = self.path.rpartition("/")[2]
        body = self.rfile.read(int(self.headers["content-length"]))
        self.server.posts[connection_id] += 1
        if (status := self.server.status_for(connection_id)) == 200:
            self.server.received[connection_id] = body
        self.send_response_only(status)
        if status in _ERRORS:
            self.send_header("x-amzn-errortype", f"{_ERRORS[status]}Exception")
        self.send_header("content-length", "0")
        self.end_headers()


@contextmanager
def push_gateway(folder: Path, certified_address: str = "127.0.0.1") -> Iterator[PushGateway]:
    with PushGateway(folder, certified_address) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield server
        finally:
            server.shutdown()


def _self_signed(address: str) -> tuple[bytes, bytes]:
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    now, day = datetime.now(UTC), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]), False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    return certificate.public_bytes(pem), key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, plain
    )
