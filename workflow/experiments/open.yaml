# The open corpus under the default annotator.
extends: shared/open.yaml
description: Novels, news, web pages and parliamentary debates, all openly available.

models:
  [FREQ, RI100D, RI500D, RI100P, RI500P, RI100W, RI500W, LSA100D, LSA500D, LSA100P, LSA500P,
   BOW, BOW-LMI, DM, SGNS, FASTTEXT, BEST, SPACY, LABSE, HYBRID-LIGHT, HYBRID]

annotator:
  test_sets:
    UD:
      url: https://raw.githubusercontent.com/UniversalDependencies/UD_Croatian-SET/54322513ea2a96eae0b974d1702d327d5785078f/hr_set-ud-test.conllu
      sha256: 9d766b171f4fa06c8e6da5d1d1712cf763d80d294f45b92ae96ef4c6e6c649e5
      bytes: 1853985
      credit: "UD Croatian-SET, by Željko Agić, Nikola Ljubešić and Daniel Zeman; CC BY-SA 4.0"
