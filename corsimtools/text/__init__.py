"""Reading and normalising text, and the encoded corpus."""
