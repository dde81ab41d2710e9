"""Corpora that are text with annotation: treebanks, tagged text, Bibles, field notes and subtitles."""
