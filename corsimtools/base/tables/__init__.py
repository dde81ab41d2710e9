"""Tables: those that we read, and our results."""
