# Figures, the report, the explorer, and what look-ups need.


include: "helpers/report.smk"


localrules:
    describe_run,
    publish,
    check_published,


rule describe_run:
    """Record the run's settings, versions and data credits."""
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
        settings=settings | {"mirror": None},
    script:
        "../scripts/describe_run.py"


rule figures:
    """Draw the figures from the tables."""
    input:
        tables=TABLES,
        run=f"{OUT}/run.json",
    output:
        **figure_files(FIGURES),
    log:
        f"{LOGS}/figures.log",
    conda:
        ENV
    resources:
        mem_mb=1000,
    params:
        code=code("figures"),
    script:
        "../scripts/figures.py"


rule examples:
    """Find a corpus sentence for each tuple, for word sketches."""
    input:
        tensor=f"{OUT}/tensor",
        tokens=sharded("tokens", "parquet"),
    output:
        directory(f"{OUT}/examples"),
    log:
        f"{LOGS}/examples.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1500, 8000),
    params:
        code=code("examples"),
    script:
        "../scripts/examples.py"


rule explorer:
    """The offline page for looking words up."""
    input:
        MODELS,
        ANSWERS,
        QUESTIONS,
        [f"{OUT}/{name}" for name in ("run.json", "vocabulary", "forms.parquet", "tensor")],
    output:
        f"{OUT}/explorer.html",
    log:
        f"{LOGS}/explorer.log",
    conda:
        ENV
    resources:
        mem_mb=memory(2500, 12000),
    params:
        code=code("explorer"),
        settings=settings["explorer"],
    script:
        "../scripts/explorer.py"


rule report_page:
    """One page with every table and figure. It comes last, to show what all jobs cost."""
    input:
        tables=TABLES,
        figures=rules.figures.output.png,
        run=f"{OUT}/run.json",
        last=[f"{OUT}/explorer.html", f"{OUT}/examples"],
    output:
        page=report(f"{OUT}/report.html", category="Report"),
        usage=table("usage"),
        about=f"{OUT}/tables/ABOUT.txt",
    log:
        f"{LOGS}/report_page.log",
    conda:
        ENV
    resources:
        mem_mb=1000,
    params:
        code=code("report_page"),
    script:
        "../scripts/report_page.py"


rule publish:
    """Copy the tables and figures to results/published."""
    input:
        f"{OUT}/report.html",
    log:
        f"{LOGS}/publish.log",
    conda:
        ENV
    resources:
        mem_mb=500,
    params:
        code=code("publish"),
        settings={"run": OUT, "published": PUBLISHED},
    script:
        "../scripts/publish.py"


rule check_published:
    """Compare the tables with the published ones, and fail if they differ."""
    input:
        f"{OUT}/report.html",
    log:
        f"{LOGS}/check_published.log",
    conda:
        ENV
    resources:
        mem_mb=500,
    params:
        code=code("check_published"),
        settings={"run": OUT, "published": PUBLISHED},
    script:
        "../scripts/check_published.py"
