"""Sentence encoders: LaBSE without torch, any other with it, and the cache that both share."""
