# The papers' experiment, with their parameters (config.yaml), on hrWaC 2.1.
extends: shared/checks.yaml
description: The Croatian web corpus hrWaC 2.1, a later and larger crawl than the papers'.

# The published models. To skip days of parsing, and with it DM, see docs/configuration.md.
annotator:
  name: classla

# The papers' filters alone. They drop a document for one Serbian word, which suits web pages.
filters:
  disabled: [other_language, copy]
  max_serbian_rate: 0

# The papers' models and the two controls. Add BEST for look-ups.
models:
  [FREQ, RI100D, RI500D, RI100P, RI500P, RI100W, RI500W, LSA100D, LSA500D, LSA100P, LSA500P,
   BOW, BOW-LMI, DM]

sources:
  hrwac:
    format: vertical
    credit: "hrWaC 2.1, by Nikola Ljubešić and Filip Klubička; CC BY-SA 4.0"
    files:
      - url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1064/hrWaC2.1.01.xml.gz
        sha256: db1df9eb495623d06465c78c764660dcace7e9b89518a3d46b1057d6d20d8557
        bytes: 685678174
      - url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1064/hrWaC2.1.02.xml.gz
        sha256: 9b261c7e3da77de623b6e36a4b6efb2bf6d78534bcd7c07e6952212fc389d29b
        bytes: 680669088
      - url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1064/hrWaC2.1.03.xml.gz
        sha256: 560a9701a11b253e5bc4e5bd8da28db61d8315ecf514062be56c35f630e11640
        bytes: 677399279
      - url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1064/hrWaC2.1.04.xml.gz
        sha256: 7b301be60eebca39d5c84b98b2de3ba02054c021a5cda803ddb8a20619b5ba10
        bytes: 676444275
      - url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1064/hrWaC2.1.05.xml.gz
        sha256: 29754a581c783569389f2edafd8530b06a2055860b1c058db888f8c204205c90
        bytes: 676146397
      - url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1064/hrWaC2.1.06.xml.gz
        sha256: 10fe37e13b0bf81c56af79c687a03d88a231d08d1da55881bcbdb04e52709a6a
        bytes: 675696040
      - url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1064/hrWaC2.1.07.xml.gz
        sha256: 995b42e3397251346d25ce581ec6f6eaed28bfd63d9fe6d42fd477cbfbf8f935
        bytes: 670411878
      - url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1064/hrWaC2.1.08.xml.gz
        sha256: ea57eae495971529f89e8d5f4ad2060bc0669cf167d0f0b63bb485816f77e24a
        bytes: 642181597
      - url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1064/hrWaC2.1.09.xml.gz
        sha256: c8df904c70252e286a8bd64908aac6d8c54a615a4cf0e06166fd723522226142
        bytes: 631749370
      - url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1064/hrWaC2.1.10.xml.gz
        sha256: 2648422a22be4335315f50b1b507ac1a99abc16aacca0d40a77d8e434653cdad
        bytes: 589249518
      - url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1064/hrWaC2.1.11.xml.gz
        sha256: 11dcba3091c35b4c0b5afeb68afaca0629a0ee6d6f88865424532f9eca3d72b9
        bytes: 619100109
      - url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1064/hrWaC2.1.12.xml.gz
        sha256: baffb018f902b78e51d156996450231ca4868edf123ddd29ac49cc1f6d26697b
        bytes: 675818448
      - url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1064/hrWaC2.1.13.xml.gz
        sha256: 3c95836472290fa2b73b1ce623912afb08e2c694325be3cc1803373da811d820
        bytes: 668173591
      - url: https://www.clarin.si/repository/xmlui/bitstream/handle/11356/1064/hrWaC2.1.14.xml.gz
        sha256: 3c3330a856449f34d5bfbce71214f370dc8b3959b77baa9cee3af0447f273357
        bytes: 648503707
