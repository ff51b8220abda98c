import math

from charset_normalizer import from_bytes

BYTE_WIDE = ["utf_8", "cp1252"]
UTF_16 = ["utf_16", "utf_16_le", "utf_16_be"]  # The only text that holds NULs.


def guess_encoding(content: bytes) -> str:
    """Name the likeliest of the encodings in which people save text. It is empty if none fits."""
    # With a threshold, a sheet full of symbols or emoji would fit nothing. A declared encoding is often out of date.
    tried = UTF_16 if b"\0" in content else BYTE_WIDE
    matches = from_bytes(content, cp_isolation=tried, threshold=math.inf, preemptive_behaviour=False)
    # Best first, but that can put Windows before valid UTF-8.
    return min((match.encoding for match in matches), key=lambda name: name != "utf_8", default="")
