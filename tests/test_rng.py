import hashlib
import struct

from bookmaker.core.rng import Rng, derive_seed


def test_the_stream_is_shake_128_in_counter_mode():
    key = hashlib.sha256(b'"lighthouse"').digest()
    blocks = (hashlib.shake_128(key + bytes([n, 0, 0, 0, 0, 0, 0, 0])).digest(2048) for n in (0, 1))
    rng = Rng("lighthouse")
    assert [rng.next32() for _ in range(1024)] == list(struct.unpack("<1024I", b"".join(blocks)))


def test_pinned_vectors():
    rng = Rng("lighthouse")
    assert [rng.below(1000) for _ in range(4)] == [909, 325, 607, 760]
    assert rng.shuffled(range(6)) == [3, 1, 2, 5, 4, 0]
    assert derive_seed("lighthouse", 42, "a") == "c8798f731e649684"
