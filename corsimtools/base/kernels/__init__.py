"""What the compiled loops are built from."""
