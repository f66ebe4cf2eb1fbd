# What a lexicographer works with: the thesaurus and the indexed corpus.

from dmhr.runner.links_job import LinksJobs

links_jobs = LinksJobs(plan, labse_job)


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
        mem_mb=memory(1300, 6000),
    params:
        code=code("thesaurus"),
        settings=thesaurus.job_settings(),
    script:
        "../scripts/thesaurus.py"


localrules:
    fetch_english,


rule fetch_english:
    """Download the English wordnet and the interlingual index, if linking can use them."""
    input:
        links_jobs.retry_mark,
        **links_jobs.fetch_inputs(),
    output:
        directory(f"{OUT}/english_fetched"),
    log:
        f"{LOGS}/fetch_english.log",
    conda:
        ENV
    resources:
        mem_mb=memory(700, 1500),
    params:
        code=code("fetch_english"),
        settings=links_jobs.job_settings(),
        mirror=settings.mirror,
    script:
        "../scripts/fetch_english.py"


rule link_senses:
    """Propose senses by linking words to the English wordnet, and check those proposals."""
    input:
        **links_jobs.inputs(),
    output:
        directory(f"{OUT}/links"),
    log:
        f"{LOGS}/link_senses.log",
    conda:
        ENV
    threads: 2 if links_jobs.is_wanted else 1
    resources:
        mem_mb=memory(4600, 7500) if links_jobs.is_wanted else 500,
    params:
        code=code("link_senses"),
        settings=links_jobs.job_settings(),
    script:
        "../scripts/link_senses.py"


rule links:
    """Look-ups, and then the proposals from the English wordnet."""
    input:
        f"{OUT}/lookups.json",
        f"{OUT}/links",


rule thesaurus_tables:
    """Score the thesaurus against the dictionary, beside the models' own similarities."""
    input:
        thesaurus=f"{OUT}/thesaurus",
        links=f"{OUT}/links",
        models=[f"{OUT}/models/{name}" for name in thesaurus.baselines],
        vocabulary=f"{OUT}/{HEADWORDS}vocabulary",
        word_map=f"{OUT}/{HEADWORDS}word_map",
        questions=thesaurus.inputs()["questions"],
    output:
        candidates=table("candidates"),
        attachment=table("attachment"),
        linking=table("linking"),
        link_precision=table("link_precision"),
        link_counts=table("link_counts"),
    log:
        f"{LOGS}/thesaurus_tables.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1300, 7000),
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
        mem_mb=memory(500, 6000),
    params:
        code=code("corpus_index"),
        settings=corpus.index_settings(),
    script:
        "../scripts/corpus_index.py"
