# Published test sets, which the presets on real text are scored on.

annotator:
  test_sets:
    SETimes:
      url: https://raw.githubusercontent.com/ffnlp/sethr/12c8a60de86b8557338432b1bc586f3a33ceb5fc/set.hr.test.conll
      sha256: 6dbfe36f73ff8b6f059327afd71d152435719079a54c6d5341caa1fcd7543fb4
      bytes: 79510
      credit: "SETimes.HR, by Željko Agić, Nikola Ljubešić and Danijela Merkler; CC BY-SA 4.0"
    Wikipedia:
      url: https://raw.githubusercontent.com/ffnlp/sethr/12c8a60de86b8557338432b1bc586f3a33ceb5fc/wiki.hr.test.conll
      sha256: 82529afe16b94c386c1f4db9933f89afc4599c061ff04b82e9ee4fc4e0adc081
      bytes: 64534
      credit: "SETimes.HR, by Željko Agić, Nikola Ljubešić and Danijela Merkler; CC BY-SA 4.0"

lemmas:
  test_set:
    url: https://raw.githubusercontent.com/clarinsi/babushka-bench/3897018d8af3f8840334190c03334b336701d9ce/datasets/hr/hr500k/test.conllu
    sha256: 76bf808b6061026c55ed16d0186fade3dc78cb3ec1858c84ae410f013d1440a8
    bytes: 3509044
    credit: "hr500k, by Ljubešić, Agić, Klubička, Batanović and Erjavec; CC BY-SA 4.0"

tasks:
  word_pairs:
    WordSim-353:
      url: https://raw.githubusercontent.com/Svobikl/cr-analogy/a852815792e210ddbdcf987d4cfe4b05b5240d3c/data/corpus/simtests/wordsim353-hr.tsv
      sha256: 4049aaf934b73842f172d87a699de535172958d4e5119567ea68323ce66eed92
      bytes: 7964
      credit: "Croatian word similarity and analogy data, by Lukáš Svoboda and Slobodan Beliga"
    RG-65:
      url: https://raw.githubusercontent.com/Svobikl/cr-analogy/a852815792e210ddbdcf987d4cfe4b05b5240d3c/data/corpus/simtests/rg-hr.tsv
      sha256: cdc1723bdfa767d899b3dbf8d36fcf55dee6334a6488005095412e4f42c6468f
      bytes: 1301
      credit: "Croatian word similarity and analogy data, by Lukáš Svoboda and Slobodan Beliga"
    SimLex-999:
      url: https://raw.githubusercontent.com/nmrksic/attract-repel/52f6914a4818030962c1cdce31fcdf0a7ad5bdf5/evaluation/simlex-croatian.txt
      sha256: cd7eb8d935d00afe94eb6151632d9ad5fa8b84e3267ec51141d670be9b24c078
      bytes: 20500
      credit: "Croatian SimLex-999, by Mrkšić et al. (2017); Apache-2.0"
  synonyms:
    Cro36WSD:
      url: https://raw.githubusercontent.com/hectormartinez/timeannotation/3bb84fe6441124e2c31430bb732171ee04c836d1/data/TakeLab-Cro36WSD/sense-inventory/sense-inventory.xml
      sha256: ddc5037661cc3b9dcb8fe75b88b5d53197a7742379b6af524bf5fe5555960303
      bytes: 59463
      credit: "Cro36WSD's sense inventory, by Domagoj Alagić and Jan Šnajder; CC BY-SA 3.0"
  analogies:
    url: https://raw.githubusercontent.com/Svobikl/cr-analogy/a852815792e210ddbdcf987d4cfe4b05b5240d3c/data/corpus/analogy_corpus/corpus.txt
    sha256: 6deeae3b5fbcbe36c6a7510738dff13335af469d5a51d656f8d5b21ebab20309
    bytes: 3743289
    credit: "Croatian word similarity and analogy data, by Lukáš Svoboda and Slobodan Beliga"
