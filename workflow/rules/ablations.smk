# Named targets that cost too much for the plain command: `ablations` and `tuning`.


rule corpus_share:
    """A random share of the corpus's documents."""
    input:
        tokens=sharded("tokens", "parquet"),
        summaries=sharded("tokens", "json"),
    output:
        tokens=f"{OUT}/ablations/size-{{percent,[0-9]+}}/tokens/derived.parquet",
        summary=f"{OUT}/ablations/size-{{percent,[0-9]+}}/tokens/derived.json",
        counts=f"{OUT}/ablations/size-{{percent,[0-9]+}}/tokens/derived.counts.pq",
    log:
        f"{OUT}/ablations/size-{{percent}}/logs/corpus_share.log",
    conda:
        ENV
    resources:
        mem_mb=1500,
    params:
        code=code("derive_corpus"),
        settings=lambda wildcards: {"percent": int(wildcards.percent), "seed": settings.seed},
    script:
        "../scripts/derive_corpus.py"


rule every_lemma:
    """The corpus with every lemma that the lexicon allows for each form."""
    input:
        **({} if settings.lemmas.choose else TRAINING_FILES),
        tokens=sharded("tokens", "parquet"),
        summaries=sharded("tokens", "json"),
    output:
        tokens=f"{OUT}/ablations/all-lemmas/tokens/derived.parquet",
        summary=f"{OUT}/ablations/all-lemmas/tokens/derived.json",
        counts=f"{OUT}/ablations/all-lemmas/tokens/derived.counts.pq",
    log:
        f"{OUT}/ablations/all-lemmas/logs/every_lemma.log",
    conda:
        ENV
    resources:
        mem_mb=3000,
    params:
        code=code("derive_corpus"),
        settings={
            "choose": settings.lemmas.choose,
            "content": training_identities(settings, identity),
        },
    script:
        "../scripts/derive_corpus.py"


rule ablate_links:
    """DM without each kind of link."""
    input:
        counts=f"{OUT}/tuple_counts",
        vocabulary=f"{OUT}/vocabulary",
        questions=QUESTIONS,
    output:
        table("ablation_links"),
    log:
        f"{OUT}/ablations/logs/links.log",
    conda:
        ENV
    resources:
        mem_mb=memory(2000, 14000),
    params:
        code=code("ablate_links"),
        settings=STATISTICS,
    script:
        "../scripts/ablate_links.py"


rule ablate_change:
    """Models of a changed corpus against the usual ones."""
    input:
        answers=evaluation.change_inputs,
        questions=QUESTIONS,
    output:
        f"{OUT}/tables/ablation_{{change,filters|lemmas}}.tsv",
    log:
        f"{OUT}/ablations/logs/{{change}}.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1500, 4000),
    params:
        code=code("ablate_change"),
        settings=evaluation.change_settings,
    script:
        "../scripts/ablate_change.py"


rule ablate_size:
    """Accuracy against corpus size, on fixed questions."""
    input:
        answers=evaluation.answers(settings.ablations.models, evaluation.shares),
        vocabularies=[f"{folder}/vocabulary" for folder in evaluation.shares],
        questions=QUESTIONS,
    output:
        table("ablation_size"),
    log:
        f"{OUT}/ablations/logs/size.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1500, 4000),
    params:
        code=code("ablate_size"),
        settings=evaluation.size_settings(),
    script:
        "../scripts/ablate_size.py"


rule findings_table:
    """The papers' findings, tested on each share of the corpus with the same questions."""
    input:
        answers=evaluation.answers(evaluation.claimed(), evaluation.shares),
        vocabularies=[f"{folder}/vocabulary" for folder in evaluation.shares],
        questions=QUESTIONS,
    output:
        table("findings_by_size"),
    log:
        f"{OUT}/ablations/logs/findings.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1500, 4000),
    params:
        code=code("findings_table"),
        settings=STATISTICS | {"models": evaluation.claimed()},
    script:
        "../scripts/findings_table.py"


rule findings:
    """The figure of the papers' findings against corpus size."""
    input:
        tables=rules.findings_table.output,
        run=f"{OUT}/run.json",
    output:
        **figure_files(["findings_by_size"]),
    log:
        f"{OUT}/ablations/logs/findings_figure.log",
    conda:
        ENV
    resources:
        mem_mb=1000,
    params:
        code=code("figures"),
    script:
        "../scripts/figures.py"


rule ablations:
    """All four ablations, and their figures."""
    input:
        tables=[f"{OUT}/tables/{name}.tsv" for name in ABLATIONS],
        run=f"{OUT}/run.json",
    output:
        **figure_files(ABLATION_FIGURES),
    log:
        f"{OUT}/ablations/logs/figures.log",
    conda:
        ENV
    resources:
        mem_mb=1000,
    params:
        code=code("figures"),
    script:
        "../scripts/figures.py"


rule tuning:
    """Score each model's trials on the dev questions."""
    input:
        answers=evaluation.answers(settings.trials()),
        questions=QUESTIONS,
    output:
        table("tuning"),
    log:
        f"{LOGS}/tuning.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1500, 4000),
    params:
        code=code("tuning"),
        settings={
            "trials": settings.tuning,
            "outside": settings.with_outside_text(settings.trials()),
        },
    script:
        "../scripts/tuning.py"
