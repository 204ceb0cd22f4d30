"""The signature: the states that deals 1-32000 store. A change that keeps the search as it is keeps this."""

import freecell


def test_the_signature():
    assert freecell.analyze("1-32000", jobs=1).summary["states"] == 411_474
