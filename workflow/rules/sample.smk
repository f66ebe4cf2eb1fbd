rule generate_sample:
    """Write the synthetic corpus, treebank, dictionary and task files."""
    output:
        expand(
            f"{OUT}/generated/{{name}}",
            name=[
                "corpus.jsonl",
                "treebank.conll",
                "test.conll",
                "lexicon.txt",
                "senses.tsv",
                "word_pairs.tsv",
                "analogies.txt",
            ],
        ),
    log:
        f"{LOGS}/generate_sample.log",
    conda:
        ENV
    resources:
        mem_mb=1000,
    params:
        code=code("sample"),
        settings={"seed": settings.seed, "documents": settings.sample.documents},
    script:
        "../scripts/sample.py"
