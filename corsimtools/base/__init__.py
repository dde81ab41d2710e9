"""Files, tables, statistics and parallel work, used by every other layer."""
