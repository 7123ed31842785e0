"""The address by which a phone takes a seat."""

import hmac
from base64 import urlsafe_b64encode


def token(secret: bytes, seat: str, times_revoked: int) -> str:
    """The secret part of a seat's link."""
    message = f"link {seat} {times_revoked}".encode()
    return urlsafe_b64encode(hmac.digest(secret, message, "sha256")[:15]).decode()


def link(address: str, token: str | None) -> str:
    """With no token, it is the table's."""
    return f"{address}/s/{token}" if token else f"{address}/"


def same(token: str, other: str) -> bool:
    return hmac.compare_digest(token.encode(errors="replace"), other.encode())
