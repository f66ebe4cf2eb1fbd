"""The settings of an experiment: their layers, checks and fingerprints."""
