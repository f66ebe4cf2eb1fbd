"""Word vectors: how each kind of model is built, stored and compared."""
