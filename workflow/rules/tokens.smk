# From parsed text to token tables, the vocabulary and the tensor.


rule lemmas:
    """Choose each tagged form's lemma and its spelling, from the lexicons and the whole corpus."""
    input:
        corpus.lemma_inputs,
    output:
        lemmas=directory(f"{OUT}/{{variant}}lemmas"),
        spellings=directory(f"{OUT}/{{variant}}spellings"),
    log:
        f"{OUT}/{{variant}}logs/lemmas.log",
    conda:
        ENV
    resources:
        mem_mb=memory(2000, 12000),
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
        directory(f"{OUT}/divided/{{part}}"),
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
    """Count a shard's signs of reflexive verbs and of names."""
    input:
        unpack(corpus.encode_inputs),
    output:
        f"{OUT}/{{variant}}{HEADWORDS}surveys/{{part}}/{{shard}}-of-{{shards}}.parquet",
    log:
        f"{OUT}/{{variant}}logs/survey/{{part}}/{{shard}}-of-{{shards}}.log",
    conda:
        ENV
    resources:
        mem_mb=1500,
    params:
        code=code("survey"),
        settings=corpus.encode_settings,
    script:
        "../scripts/survey.py"


rule headword_evidence:
    """Judge from the whole corpus which verbs are reflexive, and which words are names."""
    input:
        sharded(f"{HEADWORDS}surveys", "parquet"),
    output:
        directory(f"{OUT}/{{variant}}{HEADWORDS}evidence"),
    log:
        f"{OUT}/{{variant}}logs/headword_evidence.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1200, 8000),
    params:
        code=code("headword_evidence"),
    script:
        "../scripts/headword_evidence.py"


rule encode:
    """Read a shard of CoNLL into a columnar token table, with each token's headword."""
    input:
        unpack(corpus.encode_inputs),
        evidence=f"{OUT}/{{variant}}{HEADWORDS}evidence",
    output:
        tokens=f"{OUT}/{{variant}}tokens/{{part}}/{{shard}}-of-{{shards}}.parquet",
        summary=f"{OUT}/{{variant}}tokens/{{part}}/{{shard}}-of-{{shards}}.json",
        search_only=f"{OUT}/{{variant}}tokens/{{part}}/{{shard}}-of-{{shards}}.search-only.pq",
        outline=f"{OUT}/{{variant}}tokens/{{part}}/{{shard}}-of-{{shards}}.outline.pq",
    log:
        f"{OUT}/{{variant}}logs/encode/{{part}}/{{shard}}-of-{{shards}}.log",
    conda:
        ENV
    resources:
        mem_mb=1500,
    params:
        code=code("encode"),
        settings=corpus.encode_settings,
    script:
        "../scripts/encode.py"


rule vocabulary:
    """Count the words, and rewrite the corpus as their numbers."""
    input:
        tokens=sharded("tokens", "parquet"),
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
        mem_mb=memory(1200, 5000),
    params:
        code=code("vocabulary"),
        settings=corpus.vocabulary_settings,
    script:
        "../scripts/vocabulary.py"


rule forms:
    """Index the written forms of every word, for look-ups and pretrained models."""
    input:
        tokens=sharded("tokens", "parquet"),
        vocabulary=f"{OUT}/{{variant}}{{column}}vocabulary",
    output:
        f"{OUT}/{{variant}}{{column}}forms.parquet",
    log:
        f"{OUT}/{{variant}}logs/{{column}}forms.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1200, 5000),
    params:
        code=code("forms"),
    script:
        "../scripts/forms.py"


rule word_map:
    """Count how often each of the papers' words has each headword."""
    input:
        tokens=sharded("tokens", "parquet"),
    output:
        directory(f"{OUT}/{{variant}}{HEADWORDS}word_map"),
    log:
        f"{OUT}/{{variant}}logs/word_map.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1200, 5000),
    params:
        code=code("word_map"),
    script:
        "../scripts/word_map.py"


rule count_tuples:
    """Apply the link grammar to one shard, and count its tuples of words or headwords."""
    input:
        f"{OUT}/{{variant}}tokens/{{table}}.parquet",
    output:
        **models.tuple_outputs(),
    log:
        models.tuple_log(),
    conda:
        ENV
    resources:
        mem_mb=1500,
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
        mem_mb=memory(1200, 5000),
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
        mem_mb=memory(1200, 5000),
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
        mem_mb=memory(800, 4000),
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
