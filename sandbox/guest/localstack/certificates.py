"""TLS for AWS's own host names, from an authority that only sandboxes trust."""

import datetime
import functools
from typing import Any

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from OpenSSL import SSL, crypto

from sandbox.guest.aws_environment import AUTHORITY_FILE
from sandbox.guest.localstack.startup import CACHE

_KEY_FILE = CACHE / "authority.key"
_AUTHORITY = "planlab sandbox"


class Certificates:
    """A Twisted context factory. It signs per name, as no wildcard covers every bucket's."""

    def __init__(self) -> None:
        if not _KEY_FILE.exists():
            _create_authority()

    def getContext(self) -> Any:  # noqa: N802
        return _context("localhost")


@functools.lru_cache(maxsize=64)
def _context(host: str) -> Any:
    key = serialization.load_pem_private_key(_KEY_FILE.read_bytes(), None)
    names = x509.SubjectAlternativeName([x509.DNSName(host)])
    context = SSL.Context(SSL.TLS_SERVER_METHOD)
    context.use_certificate(crypto.X509.from_cryptography(_sign(key, "cloud", names)))
    context.use_privatekey_file(str(_KEY_FILE))
    context.set_tlsext_servername_callback(_choose)
    return context


def _choose(connection: Any) -> None:
    if host := connection.get_servername():
        connection.set_context(_context(host.decode("ascii")))


def _create_authority() -> None:
    key = ec.generate_private_key(ec.SECP256R1())
    usage = x509.KeyUsage(True, False, False, False, False, True, True, False, False)
    certificate = _sign(key, _AUTHORITY, x509.BasicConstraints(ca=True, path_length=0), usage)
    pem = serialization.Encoding.PEM
    (CACHE / AUTHORITY_FILE).write_bytes(certificate.public_bytes(pem))
    _KEY_FILE.write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )


def _sign(key: Any, subject: str, *extensions: Any) -> Any:
    public = key.public_key()
    builder = x509.CertificateBuilder(
        issuer_name=x509.Name.from_rfc4514_string(f"CN={_AUTHORITY}"),
        subject_name=x509.Name.from_rfc4514_string(f"CN={subject}"),
        public_key=public,
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime.datetime(2020, 1, 1),
        not_valid_after=datetime.datetime(2120, 1, 1),
    )
    for extension in extensions:
        builder = builder.add_extension(extension, critical=True)
    for identifier in (
        x509.SubjectKeyIdentifier.from_public_key(public),
        x509.AuthorityKeyIdentifier.from_issuer_public_key(public),
    ):
        builder = builder.add_extension(identifier, critical=False)
    return builder.sign(key, hashes.SHA256())
