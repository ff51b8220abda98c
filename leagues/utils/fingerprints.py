"""Short texts by which a page later says what it showed. None is stored."""

import json
from hashlib import blake2b


def fingerprint_of(*facts: object) -> str:
    """The same in every process. What JSON cannot hold counts as its text."""
    return blake2b(json.dumps(facts, sort_keys=True, default=str).encode(), digest_size=16).hexdigest()
