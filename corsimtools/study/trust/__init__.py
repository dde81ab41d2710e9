"""How far embeddings from one corpus can be trusted: predicted, and measured."""
