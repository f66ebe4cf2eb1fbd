"""Looking words up in a finished experiment."""
