# The `open` experiment under a better parser, to compare with UDPipe on the same treebank.
extends: open
description: Novels, news, web pages and parliamentary debates, annotated by CLASSLA trained on SETimes.HR.

annotator:
  name: classla
  classla:
    models: trained
    vectors:
      sources: [eltec, hr500k, parliament, ntrex]
