"""What the compiled loops of the tokenizer and the trainers are built from."""
