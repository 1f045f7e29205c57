from vowels import without_vowels


def test_capitals_go():
    assert without_vowels("Apple") == "ppl"


def test_every_vowel_goes():
    assert without_vowels("banana") == "bnn"
