"""CLASSLA's models: where they are, how they are trained, and a fast way to run them."""
