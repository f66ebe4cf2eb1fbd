"""The English wordnet, which lends its concepts, glosses and hierarchy to the Croatian one."""
