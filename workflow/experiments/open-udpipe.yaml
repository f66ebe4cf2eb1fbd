# The `open` experiment under a parser trained on SETimes.HR, as for Tables 1 and 2 of Šnajder et al.
extends: shared/open.yaml
description: Novels, news, web pages and parliamentary debates, annotated by UDPipe trained on SETimes.HR.

annotator:
  name: udpipe
