# Real Croatian text that anyone may download: about a 400th of the papers' corpus.
extends: checks.yaml

# Thresholds scaled down to this corpus.
vocabulary:
  min_count: 5
questions:
  min_count: 20
  bands: {low: 20, high: 200}

# The trials behind the settings of the tuned models in config.yaml.
tuning:
  SGNS: [SGNS, SGNS-2, SGNS-3, SGNS-4]
  FASTTEXT: [FASTTEXT, FASTTEXT-2, FASTTEXT-3]
  BEST: [BEST, BEST-2, BEST-3, BEST-COUNTS]
  SPACY: [SPACY, SPACY-LEMMA, SPACY-2]
  LABSE: [LABSE, LABSE-2, LABSE-3]
  HYBRID: [HYBRID, HYBRID-2, HYBRID-3, HYBRID-4, HYBRID-LIGHT]
definitions:
  SGNS-2: {kind: skipgram, column: headword, dimensions: 128, window: 2, epochs: 10, sample: 0.005}
  SGNS-3: {kind: skipgram, column: headword, dimensions: 224, window: 2, epochs: 8, learning_rate: 0.05}
  SGNS-4: {kind: skipgram, column: headword, dimensions: 128, window: 2, epochs: 15, learning_rate: 0.06}
  FASTTEXT-2: {kind: fasttext, column: headword, dimensions: 128, window: 2, epochs: 12, learning_rate: 0.09, min_n: 6}
  FASTTEXT-3: {kind: fasttext, column: headword, dimensions: 128, window: 2, epochs: 15, min_n: 5}
  BEST-2: {kind: ensemble, column: headword, members: {BEST-COUNTS: 1, SGNS: 0.4}}
  BEST-3: {kind: ensemble, column: headword, members: {BEST-COUNTS: 1, SGNS: 0.8}, family: 0.2}
  SPACY-LEMMA: {kind: spacy, column: headword, forms: 0}
  SPACY-2: {kind: spacy, column: headword, whitening: 0}
  LABSE-LEMMA: &labse
    kind: encoder
    column: headword
    model: sentence-transformers/LaBSE
    revision: 836121a0533e5664b21c7aacc5d22951f2b8b25b
    forms: 0
  # These two need no strings besides LABSE's.
  LABSE-2: {<<: *labse, forms: 3, rare_forms: 1, frame: 0.7, whitening: 0}
  LABSE-3: {<<: *labse, frame: 0.7, whitening: 0.2}
  HYBRID-2: &joined {kind: ensemble, column: headword, members: {BEST: 0.7, SPACY: 1, LABSE: 1}}
  HYBRID-3: {<<: *joined, spelling: 0.36, neighbours: 0.3, frequency: 0.4}
  HYBRID-4: {<<: *joined, agreement: 0.8, neighbours: 0.3, frequency: 0.4}

sources:
  eltec:
    format: tei
    credit: "ELTeC-hrv, COST Action Distant Reading; the novels are in the public domain"
    files:
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR005.xml
        sha256: 51446ffa532cabf65ef7589fe0ed2b89b8a02a0cffaff208394dfd5ee3468c7f
        bytes: 153613
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR006.xml
        sha256: 849bedab2ad25faed86a1087b56891f2e770c85332f2c6f56415ee7fae024524
        bytes: 537396
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR007.xml
        sha256: 6e80dcc96afd230a49db986574ca5e547d3640b71f317da97ebe5432dd7451e3
        bytes: 224425
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR011.xml
        sha256: 2efe3c6f2e7b4d72fc22a20a8b10226e88dd17d1edf91c0bed19add85cd98b48
        bytes: 698130
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR013.xml
        sha256: 6fd3fce7959e68b3fc5900d40d2744e48afabc78b574ba25b3f6ec3461a50a9b
        bytes: 360416
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR015.xml
        sha256: e8c8f698ff403d8fe4fce85d8a0cbbe0aa9a44e84515b3008b4c252ec8662043
        bytes: 394286
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR018.xml
        sha256: 69b2c4513249ff06472894e3cde4dc7eabee75b707079b449ebd08f0ebef7226
        bytes: 304760
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR019.xml
        sha256: 3ba4a09d092143eceb69263df46b490d65a961579ae9f411b156e36f2c0ba35b
        bytes: 392586
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR023.xml
        sha256: 27e00e3d97f0580847c2cf63be4a5f0a7a2950d8ad6513eaec85a71b08c3a7fd
        bytes: 436453
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR026.xml
        sha256: 48c285b246f5a490088004e6219fa30fbc6255555042cb847749862e7e853f10
        bytes: 456402
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR027.xml
        sha256: a62a4cc3a3810df191af29b32794fd10db1d06d901683c5d93e898c89e67a9b0
        bytes: 563752
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR032.xml
        sha256: 52e8ae753f8a91580853d7791b12932a08805c5db9ac40a60e66559a823f4f86
        bytes: 631833
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR033.xml
        sha256: 745cbb0feabf4608eb97ca171d4e59e28a17b63acb768ffb43eb7dba4986f91e
        bytes: 913100
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR036.xml
        sha256: cd45409989d6e0b970bab039655a07964ac1bafc8512d838c135da7b7909d2c4
        bytes: 364822
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR037.xml
        sha256: 9ef0ac8529018f37ca23834240c25c25876b7f8327fab1e31875db7428bf9e4a
        bytes: 1084827
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR041.xml
        sha256: b001e680c5b926deb80230268c4648debb9d76054e4c0865c863948658a6346d
        bytes: 269988
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR067.xml
        sha256: bf6367738d6ab53a69d09d5bc72da02f38e2e28270aeee962bb336c7cb94f307
        bytes: 252337
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR079.xml
        sha256: 6ccae859d4ddab0c5fec2dba55ac1b64871cfebd43cfeebac0e63212d37d10fc
        bytes: 452331
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR080.xml
        sha256: 5e6abdf4605e4e7befaaac8f4fdb6bfd4b3a23120a19001f00bb485682fd1258
        bytes: 750143
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR091.xml
        sha256: d1db33f9c6a590967b4d6ee84f7fd487223a972a779b0e55a7333e111130d87e
        bytes: 410714
      - url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-hrv/1c12dd75322c39d44d60d2fa1170720d1bda1c50/level1/HR095.xml
        sha256: 51915bac48b309b9743b3d7a716669b218d9169062ff3730eaec0eef06fa0200
        bytes: 216262
  hr500k:
    format: text
    credit: "hr500k, by Ljubešić, Agić, Klubička, Batanović and Erjavec; CC BY-SA 4.0"
    files:
      - url: https://raw.githubusercontent.com/clarinsi/babushka-bench/3897018d8af3f8840334190c03334b336701d9ce/datasets/hr/hr500k/train.txt
        sha256: 9d46f545c73e2659c905db21283f3127827ef8540dff49a37c7036a0d43d2363
        bytes: 2402514
      - url: https://raw.githubusercontent.com/clarinsi/babushka-bench/3897018d8af3f8840334190c03334b336701d9ce/datasets/hr/hr500k/dev.txt
        sha256: 04e58e792da23ce32ca8089ff6ef085a9c15d800244adaaff7c2dbf047ae9751
        bytes: 229740
      - url: https://raw.githubusercontent.com/clarinsi/babushka-bench/3897018d8af3f8840334190c03334b336701d9ce/datasets/hr/hr500k/test.txt
        sha256: 415d02467220bde20b236bdfc5b3a95d94bcc973329120ffcb6c74437767be16
        bytes: 286993
  parliament:
    format: text
    lines_per_document: 20
    credit: "Proceedings of the Croatian Parliament, 2016, as collected for ParlaMint-HR"
    files:
      - url: https://raw.githubusercontent.com/5roop/task13/16238cd94eecb30331b89198be1b955c95e5c674/danijelscode/ParlaMint-HR_S01.text.txt
        sha256: 10ef29e80e75b810de64ac1086e3cc7b44904906b5254f18c2e954f5d017cd16
        bytes: 4012131
  ntrex:
    format: text
    lines_per_document: 20
    credit: "NTREX-128, by Federmann, Kocmi and Xin; CC BY-SA 4.0"
    files:
      - url: https://raw.githubusercontent.com/MicrosoftTranslator/NTREX/8561f6a622db9edad1217683e5c83daefd8bb2bf/NTREX-128/newstest2019-ref.hrv.txt
        sha256: bbaf7aaceb6216738af2fb2dbfbdcfe8b14f1cfade653c85aa9872b0abc13b0b
        bytes: 268555
