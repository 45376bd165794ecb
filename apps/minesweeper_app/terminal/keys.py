"""Letter keys as people have them: with Caps Lock on, or on a Cyrillic layout."""

_LATIN = "qwertyuiopasdfghjklzxcvbnm"
_RUSSIAN = dict(zip(_LATIN, "йцукенгшщзфывапролдячсмить", strict=True))
_UKRAINIAN = _RUSSIAN | {"s": "і"}  # noqa: RUF001


def letters(latin: str) -> str:
    """All that these keys can type, for a Binding. A terminal reports the letter, not the key."""
    typed = [form for key in latin for form in (key, _RUSSIAN[key], _UKRAINIAN[key])]
    return ",".join(dict.fromkeys(case for form in typed for case in (form, form.upper())))
