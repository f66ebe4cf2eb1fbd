localrules:
    download,


rule download:
    """Fetch a file once for all experiments, and verify its checksum."""
    output:
        f"{CACHE}/downloads/{{sha256,[0-9a-fA-F]{{64}}}}/{{filename,[^/]+}}",
    log:
        f"{LOGS}/download/{{sha256}}/{{filename}}.log",
    conda:
        ENV
    resources:
        mem_mb=300,
    params:
        # No `code`: the checksum fixes the content, so nothing fetches it again.
        settings=lambda wildcards: {
            "spec": plan.downloads[wildcards.sha256],
            "mirror": settings.mirror,
        },
    script:
        "../scripts/download.py"


rule scatter_by_url:
    """Divide a file's shuffled paragraphs into buckets, so that documents can be regrouped."""
    input:
        corpus.scatter_input,
    output:
        data=f"{OUT}/scattered/{{file}}.zst",
        frames=f"{OUT}/scattered/{{file}}.index.json",
        drops=f"{OUT}/scattered/{{file}}.drops.json",
    log:
        f"{LOGS}/scatter_by_url/{{file}}.log",
    conda:
        ENV
    resources:
        mem_mb=1000,
    params:
        code=code("scatter_by_url"),
        settings=corpus.scatter_settings,
    script:
        "../scripts/scatter_by_url.py"


rule filter:
    """Tokenise a part of the corpus, and drop what is not clean Croatian."""
    input:
        unpack(corpus.filter_inputs),
    output:
        text=f"{OUT}/{{variant}}filtered/{{part}}.conllu.zst",
        blocks=f"{OUT}/{{variant}}filtered/{{part}}.blocks.tsv",
        drops=f"{OUT}/{{variant}}filtered/{{part}}.drops.json",
        documents=f"{OUT}/{{variant}}filtered/{{part}}.documents.parquet",
    log:
        f"{OUT}/{{variant}}logs/filter/{{part}}.log",
    conda:
        ENV
    threads: corpus.filter_threads
    resources:
        mem_mb=lambda wildcards, threads: 600 + 300 * threads,
    params:
        code=code("filter"),
        settings=corpus.filter_settings,
    script:
        "../scripts/filter.py"


rule documents:
    """List the kept documents with their origins, and find the copies among them."""
    input:
        [f"{OUT}/{{variant}}filtered/{part.name}.documents.parquet" for part in corpus.filtered],
    output:
        table=f"{OUT}/{{variant}}documents.parquet",
        copies=f"{OUT}/{{variant}}copies.txt",
    log:
        f"{OUT}/{{variant}}logs/documents.log",
    conda:
        ENV
    resources:
        mem_mb=memory(800, 4000),
    params:
        code=code("documents"),
        settings=[(part.source, part.name) for part in corpus.filtered],
    script:
        "../scripts/documents.py"


rule filter_summary:
    """Count the drops by reason, and stop if nothing is left."""
    input:
        drops=[f"{OUT}/{{variant}}filtered/{part.name}.drops.json" for part in corpus.filtered],
        documents=f"{OUT}/{{variant}}documents.parquet",
    output:
        counts=f"{OUT}/{{variant}}tables/filters.tsv",
        examples=f"{OUT}/{{variant}}tables/filter_examples.tsv",
    log:
        f"{OUT}/{{variant}}logs/filter_summary.log",
    conda:
        ENV
    resources:
        mem_mb=500,
    params:
        code=code("filter_summary"),
        settings={
            "sources": [part.source for part in corpus.filtered],
            "skipped": {name: source.skipped for name, source in settings.sources.items()},
            "has_parsed_text": any(part.parsed for part in plan.parts.values()),
        },
    script:
        "../scripts/filter_summary.py"
