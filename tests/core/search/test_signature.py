"""The signature: the states that deals 1-32000 store. A change that keeps the search as it is keeps this."""

import freecell


def test_the_signature_and_the_mean_length():
    summary = freecell.analyze("1-32000", jobs=1).summary
    assert summary["states"] == 524_901
    assert summary["length"]["mean"] <= 100
