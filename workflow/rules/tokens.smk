# From parsed text to token tables, the vocabulary and the tensor.

SHARD = "{part}/{shard}-of-{shards}"


rule scan:
    """Parse a shard of CoNLL, once, into columns of numbers and its distinct tagged forms."""
    input:
        unpack(corpus.scan_inputs),
    output:
        interim(f"{OUT}/{{variant}}scans/{SHARD}"),
    log:
        f"{OUT}/{{variant}}logs/scan/{SHARD}.log",
    conda:
        ENV
    resources:
        mem_mb=1200,
    params:
        code=code("scan"),
        settings=corpus.scan_settings,
    script:
        "../scripts/scan.py"


rule lemmas:
    """Choose each tagged form's lemma and its spelling, from the lexicons and the whole corpus."""
    input:
        lambda wildcards: corpus.shard_folders("scans", wildcards),
    output:
        lemmas=directory(f"{OUT}/{{variant}}lemmas"),
        spellings=directory(f"{OUT}/{{variant}}spellings"),
    log:
        f"{OUT}/{{variant}}logs/lemmas.log",
    conda:
        ENV
    threads: corpus.lemma_threads
    resources:
        mem_mb=corpus.lemma_memory,
    params:
        code=code("lemmas"),
        settings=corpus.lemma_settings(),
    script:
        "../scripts/lemmas.py"


rule divide:
    """Unpack a large compressed CoNLL file once, into a piece for each shard."""
    input:
        corpus.divide_inputs,
    output:
        interim(f"{OUT}/divided/{{part}}"),
    log:
        f"{LOGS}/divide/{{part}}.log",
    conda:
        ENV
    resources:
        mem_mb=1000,
    params:
        code=code("divide"),
        settings=corpus.divide_settings,
    script:
        "../scripts/divide.py"


rule survey:
    """Make a shard's words, and count its signs of reflexive verbs and of names."""
    input:
        scan=f"{OUT}/{{variant}}scans/{SHARD}",
        lemmas=corpus.chosen_lemmas,
        spellings=f"{OUT}/{{variant}}spellings",
        corrections=located(settings.lemmas.corrections),
    output:
        interim(f"{OUT}/{{variant}}{HEADWORDS}surveys/{SHARD}"),
    log:
        f"{OUT}/{{variant}}logs/survey/{SHARD}.log",
    conda:
        ENV
    resources:
        mem_mb=1200,
    params:
        code=code("survey"),
        settings=corpus.corrections_settings(),
    script:
        "../scripts/survey.py"


rule headword_evidence:
    """Judge from the whole corpus which verbs are reflexive, and which words are names."""
    input:
        lambda wildcards: corpus.shard_folders(f"{HEADWORDS}surveys", wildcards),
    output:
        directory(f"{OUT}/{{variant}}{HEADWORDS}evidence"),
    log:
        f"{OUT}/{{variant}}logs/headword_evidence.log",
    conda:
        ENV
    resources:
        mem_mb=memory(600, 5000),
    params:
        code=code("headword_evidence"),
    script:
        "../scripts/headword_evidence.py"


rule encode:
    """Write a shard's columnar token table, with each token's headword."""
    input:
        scan=f"{OUT}/{{variant}}scans/{SHARD}",
        survey=f"{OUT}/{{variant}}{HEADWORDS}surveys/{SHARD}",
        corrections=located(settings.lemmas.corrections),
        evidence=f"{OUT}/{{variant}}{HEADWORDS}evidence",
    output:
        tokens=f"{OUT}/{{variant}}tokens/{SHARD}.parquet",
        summary=f"{OUT}/{{variant}}tokens/{SHARD}.json",
        search_only=f"{OUT}/{{variant}}tokens/{SHARD}.search-only.pq",
        outline=f"{OUT}/{{variant}}tokens/{SHARD}.outline.pq",
        counts=f"{OUT}/{{variant}}tokens/{SHARD}.counts.pq",
    log:
        f"{OUT}/{{variant}}logs/encode/{SHARD}.log",
    conda:
        ENV
    resources:
        mem_mb=1200,
    params:
        code=code("encode"),
        settings=corpus.corrections_settings(),
    script:
        "../scripts/encode.py"


rule vocabulary:
    """Count the words, and rewrite the corpus as their numbers."""
    input:
        tokens=sharded("tokens", "parquet"),
        counts=sharded("tokens", "counts.pq"),
        summaries=sharded("tokens", "json"),
        filters=f"{OUT}/tables/filters.tsv",
    output:
        vocabulary=directory(f"{OUT}/{{variant}}{{column}}vocabulary"),
        stream=directory(f"{OUT}/{{variant}}{{column}}stream"),
        table=f"{OUT}/{{variant}}{{column}}tables/corpus.tsv",
    log:
        f"{OUT}/{{variant}}logs/{{column}}vocabulary.log",
    conda:
        ENV
    resources:
        mem_mb=memory(700, 2000),
    params:
        code=code("vocabulary"),
        settings=corpus.vocabulary_settings,
    script:
        "../scripts/vocabulary.py"


rule forms:
    """Index the written forms of every word, for look-ups and pretrained models."""
    input:
        counts=sharded("tokens", "counts.pq"),
        vocabulary=f"{OUT}/{{variant}}{{column}}vocabulary",
    output:
        f"{OUT}/{{variant}}{{column}}forms.parquet",
    log:
        f"{OUT}/{{variant}}logs/{{column}}forms.log",
    conda:
        ENV
    resources:
        mem_mb=memory(600, 2000),
    params:
        code=code("forms"),
    script:
        "../scripts/forms.py"


rule word_map:
    """Count how often each of the papers' words has each headword."""
    input:
        counts=sharded("tokens", "counts.pq"),
    output:
        directory(f"{OUT}/{{variant}}{HEADWORDS}word_map"),
    log:
        f"{OUT}/{{variant}}logs/word_map.log",
    conda:
        ENV
    resources:
        mem_mb=memory(600, 3000),
    params:
        code=code("word_map"),
    script:
        "../scripts/word_map.py"


rule count_tuples:
    """Apply the link grammar to one shard, and count its tuples of words or headwords."""
    input:
        f"{OUT}/{{variant}}tokens/{{table}}.parquet",
    output:
        f"{OUT}/{{variant}}{{column}}tuples/{{table}}.parquet",
    log:
        f"{OUT}/{{variant}}logs/{{column}}count_tuples/{{table}}.log",
    conda:
        ENV
    resources:
        mem_mb=1200,
    params:
        code=code("count_tuples"),
    script:
        "../scripts/count_tuples.py"


rule merge_tuples:
    """Sum the shards' tuples."""
    input:
        shards=corpus.tuple_shards,
        vocabulary=f"{OUT}/{{variant}}{{column}}vocabulary",
    output:
        directory(f"{OUT}/{{variant}}{{column}}tuple_counts"),
    log:
        f"{OUT}/{{variant}}logs/{{column}}merge_tuples.log",
    conda:
        ENV
    resources:
        mem_mb=memory(900, 3800),
    params:
        code=code("merge_tuples"),
    script:
        "../scripts/merge_tuples.py"


rule tensor:
    """Score the tuples with LMI and add their inverses."""
    input:
        f"{OUT}/{{variant}}{{column}}tuple_counts",
    output:
        directory(f"{OUT}/{{variant}}{{column}}tensor"),
    log:
        f"{OUT}/{{variant}}logs/{{column}}tensor.log",
    conda:
        ENV
    resources:
        mem_mb=memory(900, 3300),
    params:
        code=code("tensor"),
    script:
        "../scripts/tensor.py"


rule tensor_tables:
    """The tensor's size, and the top tuples of one word."""
    input:
        f"{OUT}/tensor",
    output:
        tensor=table("tensor"),
        top_tuples=table("top_tuples"),
    log:
        f"{LOGS}/tensor_tables.log",
    conda:
        ENV
    resources:
        mem_mb=memory(500, 1000),
    params:
        code=code("tensor_tables"),
        settings=settings.tensor,
    script:
        "../scripts/tensor_tables.py"


rule tuple_accuracy:
    """Tuples from parsed test sentences against those from their gold trees."""
    input:
        gold=[f"{OUT}/annotation/{name}.gold.conllu" for name in TEST_SETS],
        predicted=[f"{OUT}/annotation/{name}.predicted.conllu" for name in TEST_SETS],
    output:
        table("tuples"),
    log:
        f"{LOGS}/tuple_accuracy.log",
    conda:
        ENV
    resources:
        mem_mb=800,
    params:
        code=code("tuple_accuracy"),
        settings={
            "annotator": annotator.name,
            "test_sets": list(TEST_SETS),
            "seed": settings.seed,
        },
    script:
        "../scripts/tuple_accuracy.py"
