"""The rules that turn text into words."""
