"""The DVC study: its parameters, the steps between its commands, and a user's own copy."""
