# Training or fetching an annotator, annotating the corpus, and measuring the annotator.
# What is trained or fetched is named by all that decides it, so those rules have no `code`.

TRAINING_FILES = {name: located(spec) for name, spec in training_data(settings).items()}
# No rule makes a user's own folder, so its content decides reruns, and not its timestamps.
MODEL_FILES = ancient(annotator.files) if annotator.content else annotator.files
CLASSLA_ENV = str(HOME / "envs" / "classla.yaml")
ANNOTATOR_ENV = str(HOME / "envs" / f"{annotator.environment}.yaml")
SPACY = settings.annotator.spacy
GPU = {"gpu": 1} if annotator.gpu else {}


localrules:
    unpack_classla,
    unpack_spacy,


rule unpack_spacy:
    """Fetch spaCy's pipeline, once for all experiments."""
    output:
        [f"{spacy.cached_folder(SPACY.model, SPACY.download)}/{file}" for file in spacy.FILES],
    log:
        f"{LOGS}/unpack_spacy.log",
    conda:
        ENV
    resources:
        mem_mb=300,
    params:
        settings={"name": SPACY.model, "spec": SPACY.download, "mirror": settings.mirror},
    script:
        "../scripts/unpack_spacy.py"


rule train_udpipe:
    """Train UDPipe's tagger, lemmatiser and parser."""
    input:
        **TRAINING_FILES,
    output:
        f"{training_folder(settings, identity)}/{MODEL_FILE}",
    log:
        f"{LOGS}/train_udpipe.log",
    conda:
        ENV
    resources:
        mem_mb=3000,
    params:
        settings=settings.annotator.udpipe,
    script:
        "../scripts/train_udpipe.py"


rule unpack_classla:
    """Fetch one of CLASSLA's published models, once for all experiments."""
    output:
        str(model_file(published_folder(settings), "{network,[a-z]+}")),
    log:
        f"{LOGS}/unpack_classla/{{network}}.log",
    conda:
        ENV
    resources:
        mem_mb=300,
    params:
        settings=lambda wildcards: {
            "url": settings.annotator.classla.published[wildcards.network].url,
            "md5": settings.annotator.classla.published[wildcards.network].md5,
            "mirror": settings.mirror,
        },
    script:
        "../scripts/unpack_classla.py"


rule train_classla_vectors:
    """Learn word vectors from unlabelled text and the lexicon."""
    input:
        **TRAINING_FILES,
        text=[located(spec) for spec in classla.text],
        test_sets=[located(spec) for spec in TEST_SETS.values()],
    output:
        classla.vector_file,
    log:
        f"{LOGS}/train_classla_vectors.log",
    conda:
        ENV
    resources:
        mem_mb=4000,
    params:
        settings=classla.vector_job(),
    script:
        "../scripts/train_classla_vectors.py"


rule train_classla_pretrain:
    """Store the word vectors in CLASSLA's format."""
    input:
        classla.vector_file,
    output:
        vectors=str(model_file(classla.folder, "pretrain")),
        index=f"{classla.folder}/resources.json",
    log:
        f"{LOGS}/train_classla_pretrain.log",
    conda:
        CLASSLA_ENV
    resources:
        mem_mb=3000,
    script:
        "../scripts/train_classla_pretrain.py"


rule train_classla_network:
    """Train CLASSLA's tagger or parser."""
    input:
        treebank=TRAINING_FILES["treebank"],
        vectors=str(model_file(classla.folder, "pretrain")),
    output:
        str(model_file(classla.folder, "{network,pos|depparse}")),
    log:
        f"{LOGS}/train_classla_network/{{network}}.log",
    conda:
        CLASSLA_ENV
    resources:
        **GPU,
        mem_mb=4000,
    params:
        settings=lambda wildcards: classla.network_job(wildcards.network),
    script:
        "../scripts/train_classla_network.py"


rule train_classla_lemmatiser:
    """Train CLASSLA's lemmatiser."""
    input:
        **TRAINING_FILES,
    output:
        str(model_file(classla.folder, "lemma")),
    log:
        f"{LOGS}/train_classla_lemmatiser.log",
    conda:
        CLASSLA_ENV
    resources:
        **GPU,
        mem_mb=3000,
    params:
        settings=classla.network_job("lemma"),
    script:
        "../scripts/train_classla_lemmatiser.py"


rule annotate:
    """Tag, lemmatise and parse one shard. Blocks that were ever parsed are reused."""
    input:
        text=f"{OUT}/{{variant}}filtered/{{part}}.conllu.zst",
        blocks=f"{OUT}/{{variant}}filtered/{{part}}.blocks.tsv",
        copies=corpus.copies,
        models=MODEL_FILES,
    output:
        f"{OUT}/{{variant}}parsed/{{part}}/{{shard}}-of-{{shards}}.conllu.zst",
    log:
        f"{LOGS}/annotate/{{variant}}{{part}}/{{shard}}-of-{{shards}}.log",
    conda:
        ANNOTATOR_ENV
    resources:
        **GPU,
        mem_mb=lambda wildcards, attempt: annotator.mem_mb * attempt,
    params:
        code=code("annotate", annotator.module),
        settings=annotator,
    script:
        "../scripts/annotate.py"


rule annotate_test_set:
    """Annotate the tokens of a test set."""
    input:
        test_set=lambda wildcards: located(TEST_SETS[wildcards.test_set]),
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
        mem_mb=lambda wildcards, attempt: annotator.mem_mb * attempt,
    params:
        code=code("annotate_test_set", annotator.module),
        settings=lambda wildcards: {
            "annotator": annotator,
            "test_set": identity(TEST_SETS[wildcards.test_set]),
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
            "annotator": annotator.name,
            "test_sets": list(TEST_SETS),
            "seed": settings.seed,
            "resamples": settings.statistics.resamples,
            "note": annotator.note,
        },
    script:
        "../scripts/annotate_accuracy.py"


rule annotate_tagged_text:
    """Annotate the tokens of the test set for lemmas."""
    input:
        gold=located(settings.lemmas.test_set),
        models=MODEL_FILES,
    output:
        f"{OUT}/annotation/lemmas.conllu",
    log:
        f"{LOGS}/annotate_tagged_text.log",
    conda:
        ANNOTATOR_ENV
    resources:
        **GPU,
        mem_mb=annotator.mem_mb + 500,
    params:
        code=code("annotate_tagged_text", annotator.module),
        settings={"annotator": annotator, "content": identity(settings.lemmas.test_set)},
    script:
        "../scripts/annotate_tagged_text.py"


rule lemma_accuracy:
    """The annotator's own lemmas and the chosen ones, against gold lemmas."""
    input:
        gold=located(settings.lemmas.test_set),
        predicted=rules.annotate_tagged_text.output[0],
    output:
        table("lemmas"),
    log:
        f"{LOGS}/lemma_accuracy.log",
    conda:
        ENV
    resources:
        mem_mb=2000,
    params:
        code=code("lemma_accuracy"),
        settings={"annotator": annotator.name, "note": annotator.note},
    script:
        "../scripts/lemma_accuracy.py"
