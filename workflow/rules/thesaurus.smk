# Proposals for the dictionary.


rule thesaurus:
    """Rank pairs of words as synonyms, group them, and score that against the dictionary."""
    input:
        **thesaurus.inputs(),
    output:
        folder=directory(f"{OUT}/thesaurus"),
        candidates=table("candidates"),
        attachment=table("attachment"),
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
