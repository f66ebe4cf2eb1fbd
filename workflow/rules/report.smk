# Figures, the report, the explorer, and what look-ups need.


TABLES = [
    f"{OUT}/tables/{name}.tsv"
    for name in [
        "accuracy",
        "summary",
        "comparisons",
        "polysemy",
        "redraws",
        "retrieval",
        "retrieval_comparisons",
        "claims",
        "skipped",
        "interval_check",
        "dimensions",
        "error_causes",
        "error_examples",
        "disagreement",
        "word_similarity",
        "analogies",
        "rhymes",
        "other_dictionaries",
        "models",
        "candidates",
        "attachment",
        "linking",
        "link_precision",
        "link_counts",
        "questions",
        "tensor",
        "top_tuples",
        "corpus",
        "filters",
        "filter_examples",
    ]
    + reporting.measured
]
PUBLISHED = f"results/published/{settings.experiment}"


localrules:
    describe_run,
    lookups,
    concordances,
    usage,
    publish,
    check_published,


rule describe_run:
    """Record the run's settings, versions and credits, and the artefacts that belong to it."""
    input:
        reporting.artefacts("run.json"),
    output:
        f"{OUT}/run.json",
    log:
        f"{LOGS}/describe_run.log",
    conda:
        ENV
    resources:
        mem_mb=500,
    params:
        code=code("describe_run"),
        settings=reporting.description("run.json"),
    script:
        "../scripts/describe_run.py"


use rule describe_run as lookups with:
    input:
        reporting.artefacts("lookups.json"),
    output:
        f"{OUT}/lookups.json",
    log:
        f"{LOGS}/lookups.log",
    params:
        code=code("describe_run"),
        settings=reporting.description("lookups.json"),


use rule describe_run as concordances with:
    input:
        reporting.artefacts("corpus.json"),
    output:
        f"{OUT}/corpus.json",
    log:
        f"{LOGS}/concordances.log",
    params:
        code=code("describe_run"),
        settings=reporting.description("corpus.json"),


rule figures:
    """Draw the figures from the tables."""
    input:
        tables=TABLES,
        run=f"{OUT}/run.json",
    output:
        **figure_files(reporting.figures),
    log:
        f"{LOGS}/figures.log",
    conda:
        ENV
    resources:
        mem_mb=500,
    params:
        code=code("figures"),
    script:
        "../scripts/figures.py"


rule explorer:
    """The offline page for looking words up."""
    input:
        ANSWERS if evaluation.asks else [],
        f"{OUT}/run.json",
    output:
        f"{OUT}/explorer.html",
    log:
        f"{LOGS}/explorer.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1200, 7500),
    params:
        code=code("explorer"),
        settings=settings.explorer,
    script:
        "../scripts/explorer.py"


rule report_page:
    """One page with every table and figure."""
    input:
        tables=TABLES,
        figures=rules.figures.output.png,
        run=f"{OUT}/run.json",
    output:
        page=report(f"{OUT}/report.html", category="Report"),
        about=f"{OUT}/tables/ABOUT.txt",
    log:
        f"{LOGS}/report_page.log",
    conda:
        ENV
    resources:
        mem_mb=500,
    params:
        code=code("report_page"),
    script:
        "../scripts/report_page.py"


rule usage:
    """What each rule's jobs cost. It comes last, to cover them all."""
    input:
        f"{OUT}/report.html",
        f"{OUT}/explorer.html",
    output:
        table("usage"),
    log:
        f"{LOGS}/usage.log",
    conda:
        ENV
    resources:
        mem_mb=500,
    params:
        code=code("usage"),
    script:
        "../scripts/usage.py"


rule publish:
    """Copy this run's tables and figures to results/published, in place of the earlier ones."""
    input:
        TABLES,
        rules.figures.output,
        rules.usage.output,
        rules.report_page.output.about,
        extras,
    log:
        f"{LOGS}/publish.log",
    conda:
        ENV
    resources:
        mem_mb=500,
    params:
        code=code("publish"),
        settings=PUBLISHED,
    script:
        "../scripts/publish.py"


rule check_published:
    """Compare the tables with the published ones, and fail if they differ."""
    input:
        TABLES,
        rules.figures.output,
        rules.usage.output,
        rules.report_page.output.about,
        extras,
    log:
        f"{LOGS}/check_published.log",
    conda:
        ENV
    resources:
        mem_mb=500,
    params:
        code=code("check_published"),
        settings=PUBLISHED,
    script:
        "../scripts/check_published.py"
