"""Nested values, as JSON and Parquet have them, made into flat records of text."""

from typing import Any

from corsimtools.base.tables.sheets import as_cell

_DEEPEST = 4


def flattened(value: Any, name: str = "", depth: int = 0) -> dict[str, str]:
    """With names such as `user.name`. A value that is in no object is named `text`."""
    if isinstance(value, dict):
        return _of_object(value, name, depth)
    if isinstance(value, list):
        return _of_list(value, name, depth)
    return {name or "text": value.decode(errors="replace") if isinstance(value, bytes) else as_cell(value)}


def _of_object(value: dict[str, Any], name: str, depth: int) -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, inner in value.items():
        inner_name = f"{name}.{key}" if name else key
        if isinstance(inner, str):
            flat[inner_name] = inner
        elif depth < _DEEPEST:
            flat |= flattened(inner, inner_name, depth + 1)
    return flat


def _of_list(values: list[Any], name: str, depth: int) -> dict[str, str]:
    """Strings are tokens, or else sentences. Records, such as the turns of a dialogue, give each field a line."""
    if not values or any(isinstance(value, str) for value in values):
        # Telegram's exports have objects for the styled parts of a message.
        parts = [as_cell(value.get("text") if isinstance(value, dict) else value) for value in values]
        are_spaced = 2 * sum(" " in part for part in parts) >= len(parts)  # a few tokens are, such as `10 000`
        are_sentences = are_spaced and all(isinstance(value, str) for value in values)
        return {name or "text": ("\n" if are_sentences else " ").join(parts)}
    lines: dict[str, list[str]] = {}
    for value in values if depth < _DEEPEST else []:
        for inner_name, text in flattened(value, name, depth + 1).items():
            lines.setdefault(inner_name, []).append(text)
    return {inner_name: "\n".join(texts) for inner_name, texts in lines.items()}
