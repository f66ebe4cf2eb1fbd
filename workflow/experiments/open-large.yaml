# The `open` corpus, with laws, more debates and Wikipedia text, read as they are distributed.
extends: shared/open.yaml
description: Novels, news, web pages, parliamentary debates, laws and Wikipedia text, all openly available.

# The papers' models and the two controls. Add BEST, SPACY, LABSE and HYBRID for look-ups.
models:
  [FREQ, RI100D, RI500D, RI100P, RI500P, RI100W, RI500W, LSA100D, LSA500D, LSA100P, LSA500P,
   BOW, BOW-LMI, DM]

# Its scores are those of `open`.
annotator:
  test_sets: {}
lemmas:
  test_set: null

more_sources:
  laws:
    credit: "Croatian laws, official texts, as collected by nhursa77"
    files:
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Kazneni%20zakon%20NN%20125.md
        sha256: 00a2cd70e3cbb566679033d233616e40f8b134ce48bc3d843f4bfe3bf2097e57
        bytes: 319815
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Obiteljski%20zakon%202024.md
        sha256: 8ba6615adbbba8ef977a4aefc2cb0b71dd1813f4404c80981c30eff0be671f4c
        bytes: 406454
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Opca%20uredba%20o%20zastiti%20podataka.md
        sha256: 2fd425f9d53a975d272a371d92b65012655ac4cbbf265bd61aa578a31cc908ce
        bytes: 511602
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Opci_porezni_zakon_2025.md
        sha256: f0941c65e31b33f6a9b8d9e4c7c89daf3f04312e9b55e02b04f947b7758c6f63
        bytes: 207725
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Prekrsajni_zakon_2023.md
        sha256: f5c98691bb515e315093cbe57202418a918f022b0ea376a353e1c5d6120bee72
        bytes: 320969
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Ustav%20Republike%20Hrvatske%202018.md
        sha256: 44dc8993bb67e0a55c7555672ce2046a0dcae5de3338ae2ea781c0d1226a5040
        bytes: 78413
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Ustavni%20zakon%20o%20suradnji%20Republike%20Hrvatske%20s%20Medunarodnim%20kaznenim%20sudom.md
        sha256: 39a9a1af18f0be20db64f339bf994289cd3f24142e06212a794705e08d8b4338
        bytes: 21328
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20Drzavnom%20inspektoratu%202023.md
        sha256: ba11a25cf9fb99ec56caad0472ca25306944be9c8f8de6cebc5662e718b5ca40
        bytes: 228080
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20autorskom%20pravu%20i%20srodnim%20pravima%202021.md
        sha256: 324a067c5daee7d6533e830b60b3b1edc66b1d7e6ca359c9016c688166c0e9b3
        bytes: 421744
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20drzavnim%20sluzbenicima%202024%20B.md
        sha256: 316858c77dbfa841d033c1ae85ac2da13e68ec0f91205bfc196fa640837119fa
        bytes: 166495
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20drzavnom%20odvjetnistvu%202022.md
        sha256: 6bcfc3049f5bebb7fed9a23d8c360b14230a9423fab24ea261ecdb4b54b57486
        bytes: 115089
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20elektronickim%20medijima%202023.md
        sha256: 7ad06ba0969e29d8f29da53338efb1922c5e18b12792c07a5833de41b8e655a3
        bytes: 181818
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20izvrsavanju%20kazne%20zatvora%202021.md
        sha256: 373c4863c05100c2ef25c426e895b08dfe82243c314cfee2441fa16eb360e823
        bytes: 203876
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20izvrsenju%20sankcija%20izrecenih%20za%20kaznena%20djela%2C%20privredne%20prijestupe%20i%20prekrsaje%202009.md
        sha256: 794cd7ac4f67c069e2d47509791f4a4196b84c6bfb3833a738183d2408940f30
        bytes: 110304
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20kaznenom%20postupku%202025.md
        sha256: c54c8918e819d851594b72ec0dca901a4884c8fdc1f46baf5528b104a380e474
        bytes: 666039
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20lokalnoj%20i%20podrucnoj%20%28regionalnoj%29%20samoupravi%202021.md
        sha256: 0fbe804e4ef4caf7e280989af73f97ac66a22b2f437de35981e9f0c02c31a1cd
        bytes: 111336
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20medijima%20NN%2059.md
        sha256: 000a3842bc52fa93e7b58513ea071476d5566a35b11c93c74df3fc6750a0f75c
        bytes: 54752
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20medunarodnoj%20i%20privremenoj%20zastiti%202025.md
        sha256: 6f1167bc95f90c3058ad260706ac93be6d1fd60412e8014803bfbdfedd14a2c5
        bytes: 141754
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20medunarodnom%20privatnom%20pravu.md
        sha256: 2a7c23844f0a5f969199bfb12ab1a14ed4bdb6084c291b15a894f291d0f9b388
        bytes: 47170
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20mirovinskom%20osiguranju%202025.md
        sha256: 65e247b1a7f566c7fa6664241882202b4f9d567f28b81fa2109a04cf250314cc
        bytes: 209360
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20nasljedivanju%202019.md
        sha256: f0bd542bc9a6e2bc8da2057fd227da309c45ef1706914bc0d5224613e47e5934
        bytes: 150122
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20obveznom%20zdravstvenom%20osiguranju%202025.md
        sha256: 763f483613fed64d994382dcc77046213249101998de89a3a6fe8efdab29086a
        bytes: 200817
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20opcem%20upravnom%20postupku%202021.md
        sha256: 598584b70af2ab5bee7e829dd9d462ec63f7bb4504248c8c8234408cfc4532a7
        bytes: 127198
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20policijskim%20poslovima%20i%20ovlastima_2019.md
        sha256: 01e33b2e2a450f2a0b5b0aaa9ae63b4589ead98409072a4641fab75acb50fa4d
        bytes: 93174
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20pomorskom%20dobru%20i%20morskim%20lukama%202023.md
        sha256: 2d26d581b28e1045ae5ef4e420791b6365ceb3093f88a1b55b7f22d315255533
        bytes: 272536
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20radu%202023%20B.md
        sha256: 3ef5fa8ff14e81b3371412f00693c21d8d4ee8216bc9fa4c0d5fcfdad4479ae5
        bytes: 332619
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20sigurnosno%20obavjestajnom%20sustavu%20Republike%20Hrvatske.md
        sha256: 27d6679db29b44625e368c5a4ae364e3cb089ea5e874b2f350eee42299c6f38f
        bytes: 101807
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20sluzbenoj%20statistici%202020.md
        sha256: 21dd7ff6cac84e20e1dc7639fadffd15791c438c3f67a597013d7a17710c61d9
        bytes: 69086
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20sprjecavanju%20sukoba%20interesa%202024.md
        sha256: 5206c3e03f2e705e544489709bd431a982bd2d0fc5faaa0d884c04bb81f49bdc
        bytes: 66362
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20udrugama%202023.md
        sha256: f7781a65522f740f7d4a0aba5655f5d4057a6a1346a7fc93c6b964662aa9425d
        bytes: 57017
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20upravnim%20sporovima%202024.md
        sha256: 148beccfbac396e28d3b1843e8efaa151dc9473f6c58009d98eca575c4c5f95a
        bytes: 130229
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20upravnoj%20inspekciji%202024.md
        sha256: 0ddc1aeca19647cd1937d502dd19c3fe8000c833598c912c482aa95ef780195a
        bytes: 27577
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20vlasnistvu%20i%20drugim%20stvarnim%20pravima.md
        sha256: af936c9d0bb8e0167bbb7f82ce1c7c80942171d634271692f03691dc22615882
        bytes: 342355
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20zastiti%20potrosaca%202023.md
        sha256: 9d4d56f441be02da045dc11e6e77b55677e0e43f12854d5ca8dde88f070e80ec
        bytes: 199381
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20zastiti%20prijavitelja%20nepravilnosti%202022.md
        sha256: 9764f73cd76ce3cd2b424b29337736e88f1d2bc601362a75c19d998f34ec6735
        bytes: 85751
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20zastiti%20svjedoka%202017.md
        sha256: 7314faf9a67d5e1ee5008de1960eae8e579df5b4bd88272de4ff625dffba068c
        bytes: 25339
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon%20o%20zemljisnim%20knjigama%202024.md
        sha256: a2531ec3ea947161eee12cc40d5ad789e3ee20812493e25d9147dd2c88dec2e7
        bytes: 198238
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon.hr%20o%20obveznim%20odnosima%202024.md
        sha256: 6b2ff4ae0f3dc7b5435290f1cf77abb9a600af9cf2256a418cae4430a133ec99
        bytes: 564769
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon.hr%20o%20trgovackim%20drustvima%202024.md
        sha256: 13d89da4f959f2db16673879e065df11b882969d62cb616f8e7df786ea933918
        bytes: 1040368
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_besplatnoj_pravnoj_pomoci_2020.md
        sha256: 8a0de063eaf98185bcc7bdc28228dfcb200352c45204c1328e32f332052a9710
        bytes: 46404
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_cestama_2023%20B.md
        sha256: ccc07945de4845f74677c5a08ae9dbd9104041f0f390af993c70839f97d6fb9b
        bytes: 240427
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_drzavnim_maticama%202023.md
        sha256: ffc594e3ab95f1b87b1a534fc27ebc6c9481517f7893844770d3696a357d3702
        bytes: 33941
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_fiskalizaciji_u_prometu_gotovinom%202024.md
        sha256: f990f0fca3300d3cf02b771dd676a5c92a10efb668758a61785bd11d7790704f
        bytes: 52752
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_javnoj_nabavi_2023.md
        sha256: f5dc89b2e0d5c8a358277a4596598b19b6126640cbf5053f3126d87f9eb52f60
        bytes: 553648
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_javnom_okupljanju%202023.md
        sha256: 6cdcde8f44f17c01819e60a583ed0c8f6d4733c064b4cc4ccd105521e0acb41f
        bytes: 18948
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_koncesijama_2020.md
        sha256: 79663cefbad4df3ddb9e1ae890910e1f3f0ec3d6e7d2dbe91f5e9fd097e875c7
        bytes: 270927
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_medunarodnoj_pravnoj_pomoci_u_kaznenim_stvarima.md
        sha256: 915b08c95e35938833c3a09f7a155a8872a13d7059ea4c38e6e773e5fd91a76e
        bytes: 56052
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_parnicnom_postupku_2024.md
        sha256: b9b020612e2528aa8d8fa6f3127d01c5a737ae7f4d0769d074527e4ea2fdebda
        bytes: 421394
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_pravu_na_pristup_informacijama_2022.md
        sha256: c7fdd003915739436fe528cd41ea9fadf94cbb63d78b93637b005dcf0d6c3647
        bytes: 84940
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_primjeni_statuta_medunarodnog_kaznenog_suda.md
        sha256: 4ca644dcdb279b75fdf67944aa998dc9509b83fdb86bc468b83b935bb31e8198
        bytes: 36889
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_sigurnosti_prometa_na_%20cestama_2024.md
        sha256: 1c5a2249708c440514648c3669faee1375f549d9c62eae8642b00ae9822c049f
        bytes: 438834
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_sklapanju_i_izvrsavanju_medunarodnih_ugovora.md
        sha256: bea45f2afe00a02d06b10839eeed2c088bc03c8dc53a0d2713cf0388e9993411
        bytes: 21307
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_sudovima_2024.md
        sha256: 3476217f03eff022c726e777214245b00b6c311a269c4ed5cc439f24bf6fb77f
        bytes: 165873
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_upravnim_pristojbama_2023.md
        sha256: b3efbb11794aea570eaad1bcfc7b7ac282286543082b7c0520dcf2fcb9c9855c
        bytes: 31178
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_zastiti_od_nasilja_u_obitelji_2024.md
        sha256: ee92de45709eef8f672d4464ae2957cec09394871d6b9fceb247eda099c547c4
        bytes: 24396
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_zastiti_okolisa_2019.md
        sha256: 518bd9522530e34da413e49593f75ca7c14ea685a6fd325dec7359b7874de987
        bytes: 381512
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_zastiti_osobnih_podataka_2014.md
        sha256: 783769222749ada7129dea4e6ef251c636b8add4e56eed09f83a960ad475f181
        bytes: 43091
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_zastiti_prirode_2020.md
        sha256: b83c308e7a10903982618ffdcbf59b1e5fe5e6c4fdcf2dd1bce4cdbd2d4b43a1
        bytes: 289535
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/Zakon_o_zastiti_trzisnog_natjecanja_2021.md
        sha256: 7efd565308c9f424e49dc7369805d41e8013b0e05c936e93137de78635185331
        bytes: 170381
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/medjunarodni_pakt_o_gospodarskim_socijalnim_i_kulturnim_pravima_txt.md
        sha256: 1d8e6d4fdefe3932f0cff6d2d65eb3dd80701a44b3bb3e7ac2ae3641799218dd
        bytes: 21885
      - url: https://raw.githubusercontent.com/nhursa77/veritas77/3328b41d9a9a635ebf58577d9373ae002a711ec8/ustav%20i%20zakoni/medjunarodni_pakt_o_gradjanskim_pravima_txt.md
        sha256: 09c97c7421bc4501124d624a80fc3d4dd0bdbd2cca976c9b176205da975fb186
        bytes: 39140
  laws-by-article:
    text_field: provisions.content
    fields: [short_name, title]
    credit: "Croatian laws, official texts, as collected by Ansvar Systems"
    files:
      - url: https://raw.githubusercontent.com/Ansvar-Systems/Croatian-law-mcp/9c9180a46fb2ffb8e42fc97fffbd9872adcaec57/data/seed/01-gdpr-implementation-act.json
        sha256: e3d6d31f74bc33032d5d29c51590110b6bec40eb3867cfa9f9750eed3f098c77
        bytes: 44054
      - url: https://raw.githubusercontent.com/Ansvar-Systems/Croatian-law-mcp/9c9180a46fb2ffb8e42fc97fffbd9872adcaec57/data/seed/02-cybersecurity-act.json
        sha256: 2a49849c29882bda0937b0add13ae2e53b24592ea4e388541695620ac1ee91f7
        bytes: 170856
      - url: https://raw.githubusercontent.com/Ansvar-Systems/Croatian-law-mcp/9c9180a46fb2ffb8e42fc97fffbd9872adcaec57/data/seed/03-electronic-communications-act.json
        sha256: 6e20a8a86b392ae3695420a82a8ac96cb0144827b0acc82e6e15ebb2b806c86f
        bytes: 618945
      - url: https://raw.githubusercontent.com/Ansvar-Systems/Croatian-law-mcp/9c9180a46fb2ffb8e42fc97fffbd9872adcaec57/data/seed/04-electronic-commerce-act.json
        sha256: 1ddfb49adb309908bda81e1131a9f8e38bf457103f01eb01473099057c03ed4e
        bytes: 22460
      - url: https://raw.githubusercontent.com/Ansvar-Systems/Croatian-law-mcp/9c9180a46fb2ffb8e42fc97fffbd9872adcaec57/data/seed/05-right-of-access-to-information-act.json
        sha256: eddd1f02134a501ad5e1167e4617de7fd1562e796d2a0b1123347be1f0f0c8dd
        bytes: 62025
      - url: https://raw.githubusercontent.com/Ansvar-Systems/Croatian-law-mcp/9c9180a46fb2ffb8e42fc97fffbd9872adcaec57/data/seed/06-electronic-identification-act.json
        sha256: 9de7bbf64de53f2a776c7c97ff969e9c910615bf8f3e90bc25a62d0aa11a9177
        bytes: 20123
      - url: https://raw.githubusercontent.com/Ansvar-Systems/Croatian-law-mcp/9c9180a46fb2ffb8e42fc97fffbd9872adcaec57/data/seed/07-criminal-code-cybercrime.json
        sha256: 11403e000646cebae22264b661e2ad1d1d9af01848c22de31a8aec9f52498383
        bytes: 353624
      - url: https://raw.githubusercontent.com/Ansvar-Systems/Croatian-law-mcp/9c9180a46fb2ffb8e42fc97fffbd9872adcaec57/data/seed/08-critical-infrastructure-protection-act.json
        sha256: 5f278129365d853ba087420435d2f5ead550b965aa834857ff407ba8bd4e38d7
        bytes: 24679
      - url: https://raw.githubusercontent.com/Ansvar-Systems/Croatian-law-mcp/9c9180a46fb2ffb8e42fc97fffbd9872adcaec57/data/seed/09-state-information-infrastructure-act.json
        sha256: 5ce0f5be3b79108f010b296c11fe477c71f34e6dd35e961b4fdf0308057d2da6
        bytes: 24947
      - url: https://raw.githubusercontent.com/Ansvar-Systems/Croatian-law-mcp/9c9180a46fb2ffb8e42fc97fffbd9872adcaec57/data/seed/10-trade-secrets-act.json
        sha256: fc935830dfcd7186cfb60cdba5b13ea34b3170fed4187d44df8de2ecc47cd160
        bytes: 41093
  parliament-2026:
    fields: [title]
    remove: '^\[.*\]$' # the speaker's name
    credit: "Proceedings of the Croatian Parliament, 2026, as collected by worldwidelaw"
    files:
      - url: https://raw.githubusercontent.com/worldwidelaw/legal-sources/190e314527a6462f38f34833f4a2fa6a560cc418/sources/HR/Sabor/sample/record_0000.json
        sha256: 328e54702801f33f78f9e9b22ba899fffa5eb0bf7953e8e717a5c48c0d753217
        bytes: 56835
      - url: https://raw.githubusercontent.com/worldwidelaw/legal-sources/190e314527a6462f38f34833f4a2fa6a560cc418/sources/HR/Sabor/sample/record_0001.json
        sha256: 480d298ef2d25f40e2ada03988ccc4237e7bf66ec7bff619ecc6d6eb59393f54
        bytes: 1103
      - url: https://raw.githubusercontent.com/worldwidelaw/legal-sources/190e314527a6462f38f34833f4a2fa6a560cc418/sources/HR/Sabor/sample/record_0002.json
        sha256: b2fa242e100c95e7c9e996d0af355f144d435d07ebb612d810da683245647dcd
        bytes: 154502
      - url: https://raw.githubusercontent.com/worldwidelaw/legal-sources/190e314527a6462f38f34833f4a2fa6a560cc418/sources/HR/Sabor/sample/record_0003.json
        sha256: 77438d40506d05f24fcf6e8932c864bc64afce0f89d1909fd577fd125728cc44
        bytes: 154502
      - url: https://raw.githubusercontent.com/worldwidelaw/legal-sources/190e314527a6462f38f34833f4a2fa6a560cc418/sources/HR/Sabor/sample/record_0004.json
        sha256: 3db11da12bbb5cd822d1bc0c2f1c3cd506ce89f1a1295b78ee45e1013e3ba409
        bytes: 69730
      - url: https://raw.githubusercontent.com/worldwidelaw/legal-sources/190e314527a6462f38f34833f4a2fa6a560cc418/sources/HR/Sabor/sample/record_0005.json
        sha256: 1cccbc70be5450255f375ca03108f32559fa7da00a382e751f7282c4cb3a6e8b
        bytes: 244493
      - url: https://raw.githubusercontent.com/worldwidelaw/legal-sources/190e314527a6462f38f34833f4a2fa6a560cc418/sources/HR/Sabor/sample/record_0006.json
        sha256: a64489b631d7bc8ce97e0e09e0182aca199d736860cab125041975744b6e6163
        bytes: 453261
      - url: https://raw.githubusercontent.com/worldwidelaw/legal-sources/190e314527a6462f38f34833f4a2fa6a560cc418/sources/HR/Sabor/sample/record_0007.json
        sha256: 2eb6ab001d7d7cfa9dda764201d4c332db2d707f7120618caabbcba4f7002a6d
        bytes: 253695
      - url: https://raw.githubusercontent.com/worldwidelaw/legal-sources/190e314527a6462f38f34833f4a2fa6a560cc418/sources/HR/Sabor/sample/record_0008.json
        sha256: 5783bddb69b7af58da3a9ca6df5813ff8dc9f8f10438280b098791775612a470
        bytes: 147291
      - url: https://raw.githubusercontent.com/worldwidelaw/legal-sources/190e314527a6462f38f34833f4a2fa6a560cc418/sources/HR/Sabor/sample/record_0009.json
        sha256: 3bae0c40f65f1f1c23a8a2bf075220c75d77eac17f7bd97c231a5c17bbbddcbd
        bytes: 243998
  parliament-2003:
    cut_short: true # the first 10,000 lines of a larger file
    unique_sentences: true # it has many speeches twice
    credit: "Proceedings of the Croatian Parliament, fifth term, as collected for ParlaMint-HR"
    files:
      - url: https://raw.githubusercontent.com/5roop/task15/1477f889ac2dfce733f862c59df61e67d3685178/ParlaMint-HR_05_head.xml
        sha256: b0f8586f4c54f1bede7bd0872ff3fbade4dcc75848a39ebb7082171e7d453997
        bytes: 1456267
  wikipedia-sentences:
    credit: "Sentences from the Croatian Wikipedia, by its authors; CC BY-SA"
    files:
      - url: https://raw.githubusercontent.com/julie-reine15/language-identification-project/0e3ae765219deb0c488536b8719f258e67a57bc7/data/croatian.txt
        sha256: 0cf390ef804ee4759820de33b604ba621bf04fe01ce04fe34c74e0f43fc6112c
        bytes: 3257050
  wikipedia-passages:
    text_field: question.choices.para
    unique_sentences: true # the passages overlap
    credit: "Passages from the Croatian Wikipedia in EXAMS, by Hardalov et al.; CC BY-SA 4.0"
    files:
      - url: https://raw.githubusercontent.com/mhardalov/exams-qa/f859e665de6c370f6214ca5f36a34ace36ada6cb/data/exams/cross-lingual/with_paragraphs/dev_hr_with_para.jsonl.tar.gz
        sha256: 3c8d869622fe255e254b728270826c25af06989cf3c917f5a5aee32ab2f05f0f
        bytes: 1045884
