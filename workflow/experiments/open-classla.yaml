# The `open` experiment under a better parser, to compare with UDPipe on the same treebank.
extends: shared/open.yaml
description: Novels, news, web pages and parliamentary debates, annotated by CLASSLA trained on SETimes.HR.

# The papers' models and the two controls. Add BEST for look-ups.
models:
  [FREQ, RI100D, RI500D, RI100P, RI500P, RI100W, RI500W, LSA100D, LSA500D, LSA100P, LSA500P,
   BOW, BOW-LMI, DM]

annotator:
  name: classla
  classla:
    models: trained
    vectors:
      sources: [eltec, hr500k, parliament, ntrex]
