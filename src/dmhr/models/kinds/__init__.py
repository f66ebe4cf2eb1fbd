"""A builder for each kind of model."""
