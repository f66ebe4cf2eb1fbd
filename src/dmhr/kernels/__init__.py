"""All compiled code: the inner loops, and the vector instructions that they are written in.

Nothing here imports from the rest of the package, so that `compiling.py` sees all that can end up
in machine code.
"""
