"""UDPipe: training it on a treebank, and running it."""
