from leshulp import memo


def test_only_the_results_for_short_texts_are_kept():
    @memo.for_short_texts(amount=2, longest=3)
    def letters(text, times):
        return list(text * times)

    assert letters("abc", 1) is letters("abc", 1)
    assert letters("abc", 2) == list("abcabc")
    assert letters("abcd", 1) == list("abcd")
    assert letters("abcd", 1) is not letters("abcd", 1)
