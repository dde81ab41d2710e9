"""Our trainer for fastText and SGNS."""
