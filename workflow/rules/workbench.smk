# What a lexicographer works with: the thesaurus and the indexed corpus.


rule thesaurus:
    """Rank pairs of words as synonyms, and group them."""
    input:
        **thesaurus.inputs(),
    output:
        directory(f"{OUT}/thesaurus"),
    log:
        f"{LOGS}/thesaurus.log",
    conda:
        ENV
    resources:
        mem_mb=memory(2500, 12000),
    params:
        code=code("thesaurus"),
        settings=thesaurus.job_settings(),
    script:
        "../scripts/thesaurus.py"


rule thesaurus_tables:
    """Score the thesaurus against the dictionary, beside the models' own similarities."""
    input:
        thesaurus=f"{OUT}/thesaurus",
        models=[f"{OUT}/models/{name}" for name in thesaurus.baselines],
        vocabulary=f"{OUT}/{HEADWORDS}vocabulary",
        word_map=f"{OUT}/{HEADWORDS}word_map",
        questions=thesaurus.inputs()["questions"],
    output:
        candidates=table("candidates"),
        attachment=table("attachment"),
    log:
        f"{LOGS}/thesaurus_tables.log",
    conda:
        ENV
    resources:
        mem_mb=memory(2500, 12000),
    params:
        code=code("thesaurus_tables"),
        settings={"thesaurus": thesaurus.job_settings()["thesaurus"], "seed": settings.seed}
        | OUTSIDE,
    script:
        "../scripts/thesaurus_tables.py"


rule corpus_index:
    """Index every token and collocation, for concordances and word sketches."""
    input:
        tokens=sharded("tokens", "parquet"),
        search_only=sharded("tokens", "search-only.pq"),
        outlines=sharded("tokens", "outline.pq"),
        summaries=sharded("tokens", "json"),
        drops=[f"{OUT}/filtered/{part.name}.drops.json" for part in corpus.filtered],
        documents=f"{OUT}/documents.parquet",
    output:
        directory(f"{OUT}/corpus_index"),
    log:
        f"{LOGS}/corpus_index.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1500, 10000),
    params:
        code=code("corpus_index"),
        settings=corpus.index_settings(),
    script:
        "../scripts/corpus_index.py"
