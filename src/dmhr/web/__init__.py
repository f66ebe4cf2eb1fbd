"""The offline page for looking words up."""
