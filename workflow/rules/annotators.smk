# Training or fetching an annotator, annotating the corpus, and measuring the annotator.


include: "helpers/annotators.smk"


localrules:
    unpack_classla,


rule train_udpipe:
    """Train UDPipe's tagger, lemmatiser and parser."""
    input:
        **TRAINING_FILES,
    output:
        f"{UDPIPE_FOLDER}/model.udpipe",
    log:
        f"{LOGS}/train_udpipe.log",
    conda:
        ENV
    resources:
        mem_mb=3000,
    params:
        code=code("train_udpipe"),
        settings=UDPIPE_TRAINING,
    script:
        "../scripts/train_udpipe.py"


rule unpack_classla:
    """Fetch one of CLASSLA's published models, once for all experiments."""
    output:
        str(model_file(PUBLISHED_FOLDER, "{network,[a-z]+}")),
    log:
        f"{LOGS}/unpack_classla/{{network}}.log",
    conda:
        ENV
    resources:
        mem_mb=300,
    params:
        # As for `download`: the checksum fixes the content, so these params are not tracked.
        settings=lambda wildcards, output: {
            **CLASSLA["published"][wildcards.network],
            "mirror": settings["mirror"],
        },
    script:
        "../scripts/unpack_classla.py"


rule train_classla_vectors:
    """Learn word vectors from unlabelled text and the lexicon."""
    input:
        **TRAINING_FILES,
        text=[located(spec) for spec in VECTOR_TEXT],
        test_sets=[located(spec) for spec in ANNOTATOR["test_sets"].values()],
    output:
        VECTOR_FILE,
    log:
        f"{LOGS}/train_classla_vectors.log",
    conda:
        ENV
    resources:
        mem_mb=4000,
    params:
        code=code("train_classla_vectors"),
        settings=VECTORS,
    script:
        "../scripts/train_classla_vectors.py"


rule train_classla_pretrain:
    """Store the word vectors in CLASSLA's format."""
    input:
        VECTOR_FILE,
    output:
        vectors=str(model_file(TRAINED_FOLDER, "pretrain")),
        index=f"{TRAINED_FOLDER}/resources.json",
    log:
        f"{LOGS}/train_classla_pretrain.log",
    conda:
        CLASSLA_ENV
    resources:
        mem_mb=3000,
    params:
        code=code("train_classla_pretrain"),
    script:
        "../scripts/train_classla_pretrain.py"


rule train_classla_network:
    """Train CLASSLA's tagger or parser."""
    input:
        treebank=TRAINING_FILES["treebank"],
        vectors=str(model_file(TRAINED_FOLDER, "pretrain")),
    output:
        str(model_file(TRAINED_FOLDER, "{network,pos|depparse}")),
    log:
        f"{LOGS}/train_classla_network/{{network}}.log",
    conda:
        CLASSLA_ENV
    resources:
        **GPU,
        mem_mb=4000,
    params:
        code=code("train_classla_network"),
        settings=lambda wildcards: CLASSLA_TRAINING[wildcards.network],
    script:
        "../scripts/train_classla_network.py"


rule train_classla_lemmatiser:
    """Train CLASSLA's lemmatiser."""
    input:
        **TRAINING_FILES,
    output:
        str(model_file(TRAINED_FOLDER, "lemma")),
    log:
        f"{LOGS}/train_classla_lemmatiser.log",
    conda:
        CLASSLA_ENV
    resources:
        **GPU,
        mem_mb=3000,
    params:
        code=code("train_classla_lemmatiser"),
        settings=CLASSLA_TRAINING["lemma"],
    script:
        "../scripts/train_classla_lemmatiser.py"


rule annotate:
    """Tag, lemmatise and parse one shard. Blocks that were ever parsed are reused."""
    input:
        text=f"{OUT}/{{variant}}filtered/{{part}}.conllu.zst",
        blocks=f"{OUT}/{{variant}}filtered/{{part}}.blocks.tsv",
        models=MODEL_FILES,
    output:
        f"{OUT}/{{variant}}parsed/{{part}}/{{shard}}-of-{{shards}}.conllu.zst",
    log:
        f"{LOGS}/annotate/{{variant}}{{part}}/{{shard}}-of-{{shards}}.log",
    conda:
        ANNOTATOR_ENV
    resources:
        **GPU,
        mem_mb=ANNOTATOR_MB,
    params:
        code=code("annotate", ENGINE),
        settings={
            **INFERENCE,
            "store": f"{CACHE}/parses",
            "inference_code": code_digest(Path(find_spec(ENGINE).origin)),
        },
    script:
        "../scripts/annotate.py"


rule annotate_test_set:
    """Annotate the tokens of a test set."""
    input:
        test_set=lambda wildcards: located(ANNOTATOR["test_sets"][wildcards.test_set]),
        models=MODEL_FILES,
    output:
        gold=f"{OUT}/annotation/{{test_set}}.gold.conllu",
        predicted=f"{OUT}/annotation/{{test_set}}.predicted.conllu",
        gold_tags=f"{OUT}/annotation/{{test_set}}.gold_tags.conllu",
    log:
        f"{LOGS}/annotate_test_set/{{test_set}}.log",
    conda:
        ANNOTATOR_ENV
    resources:
        **GPU,
        mem_mb=ANNOTATOR_MB,
    params:
        code=code("annotate_test_set", ENGINE),
        settings=lambda wildcards: {
            **INFERENCE,
            "test_set": identity(ANNOTATOR["test_sets"][wildcards.test_set]),
        },
    script:
        "../scripts/annotate_test_set.py"


rule annotation_accuracy:
    """Tagging, lemma and attachment accuracy on the test sets."""
    input:
        gold=expand(rules.annotate_test_set.output.gold, test_set=TEST_SETS),
        predicted=expand(rules.annotate_test_set.output.predicted, test_set=TEST_SETS),
        gold_tags=expand(rules.annotate_test_set.output.gold_tags, test_set=TEST_SETS),
    output:
        table("annotation"),
    log:
        f"{LOGS}/annotation_accuracy.log",
    conda:
        ENV
    resources:
        mem_mb=1000,
    params:
        code=code("annotate_accuracy"),
        settings={
            "annotator": ANNOTATOR["name"],
            "test_sets": TEST_SETS,
            "seed": settings["seed"],
            "resamples": settings["statistics"]["resamples"],
            "published": MODEL_FOLDER == PUBLISHED_FOLDER,
        },
    script:
        "../scripts/annotate_accuracy.py"
