# The `open` experiment under a parser trained on SETimes.HR, as for Tables 1 and 2 of Šnajder et al.
extends: shared/open.yaml
description: Novels, news, web pages and parliamentary debates, annotated by UDPipe trained on SETimes.HR.

annotator:
  name: udpipe

# The models that know the corpus alone.
models:
  [FREQ, RI100D, RI500D, RI100P, RI500P, RI100W, RI500W, LSA100D, LSA500D, LSA100P, LSA500P,
   BOW, BOW-LMI, DM, SGNS, FASTTEXT, BEST]
