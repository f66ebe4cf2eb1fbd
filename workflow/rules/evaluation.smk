# Questions, every model's answers, and the tables made from them.


rule questions:
    """Make the question sets, or take the user's own."""
    input:
        **{name: located(spec) for name, spec in evaluation.question_files.items()},
        vocabulary=f"{OUT}/vocabulary",
    output:
        folder=directory(QUESTIONS),
        table=table("questions"),
    log:
        f"{LOGS}/questions.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1200, 2000),
    params:
        code=code("questions"),
        settings=evaluation.question_settings(),
    script:
        "../scripts/questions.py"


rule answers:
    """Score every candidate of every question, and rank the whole vocabulary."""
    input:
        model=f"{OUT}/{{variant}}models/{{model}}",
        vocabulary=f"{OUT}/{{variant}}vocabulary",
        word_map=models.word_map_for,
        questions=QUESTIONS,
    output:
        directory(f"{OUT}/{{variant}}answers/{{model}}"),
    log:
        f"{OUT}/{{variant}}logs/answers/{{model}}.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1300, 7000),
    params:
        code=code("answers"),
    script:
        "../scripts/answers.py"


rule score_tables:
    """Accuracy, paired tests, polysemy, redraws, retrieval and the papers' claims."""
    input:
        questions=QUESTIONS,
        answers=ANSWERS,
    output:
        accuracy=table("accuracy"),
        summary=table("summary"),
        comparisons=table("comparisons"),
        polysemy=table("polysemy"),
        redraws=table("redraws"),
        retrieval=table("retrieval"),
        retrieval_comparisons=table("retrieval_comparisons"),
        claims=table("claims"),
        skipped=table("skipped"),
    log:
        f"{LOGS}/score_tables.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1400, 1800),
    params:
        code=code("score_tables"),
        settings=STATISTICS | OUTSIDE | {"bins": settings.questions.polysemy_bins},
    script:
        "../scripts/score_tables.py"


rule interval_check:
    """Check by simulation that the intervals hold the truth as often as they should."""
    input:
        QUESTIONS,
    output:
        table("interval_check"),
    log:
        f"{LOGS}/interval_check.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1500, 3000),
    params:
        code=code("interval_check"),
        settings={"seed": settings.seed},
    script:
        "../scripts/interval_check.py"


rule dimensions:
    """Accuracy against the number of dimensions."""
    input:
        decompositions=[curve.decomposition for curve in models.curves().values()],
        vocabulary=f"{OUT}/vocabulary",
        word_map=f"{OUT}/{HEADWORDS}word_map",
        questions=QUESTIONS,
    output:
        table("dimensions"),
    log:
        f"{LOGS}/dimensions.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1000, 3000),
    params:
        code=code("dimensions"),
        settings=STATISTICS
        | {"curves": models.curves(), "dimensions": settings.statistics.dimensions},
    script:
        "../scripts/dimensions.py"


rule errors:
    """Tag wrong answers with their likely causes, and see where models disagree."""
    input:
        questions=QUESTIONS,
        answers=ANSWERS,
        vocabulary=f"{OUT}/vocabulary",
        forms=f"{OUT}/forms.parquet",
        tensor=f"{OUT}/tensor",
    output:
        error_causes=table("error_causes"),
        error_examples=table("error_examples"),
        disagreement=table("disagreement"),
    log:
        f"{LOGS}/errors.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1000, 3500),
    params:
        code=code("wrong_answers"),
        settings={"seed": settings.seed} | OUTSIDE,
    script:
        "../scripts/wrong_answers.py"


rule tasks:
    """Word similarity and analogies."""
    input:
        models=MODELS,
        vocabulary=f"{OUT}/vocabulary",
        word_map=f"{OUT}/{HEADWORDS}word_map",
        tensor=f"{OUT}/tensor",
        word_pairs=[located(spec) for spec in settings.tasks.word_pairs.values()],
        analogies=located(settings.tasks.analogies),
    output:
        word_similarity=table("word_similarity"),
        analogies=table("analogies"),
    log:
        f"{LOGS}/tasks.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1100, 6000),
    params:
        code=code("tasks"),
        settings=evaluation.task_settings() | OUTSIDE,
    script:
        "../scripts/tasks.py"


rule neighbour_checks:
    """Rhymes among the neighbours, and retrieval of other dictionaries' synonyms."""
    input:
        models=MODELS,
        vocabulary=f"{OUT}/vocabulary",
        word_map=f"{OUT}/{HEADWORDS}word_map",
        questions=QUESTIONS,
        synonyms=[located(spec) for spec in settings.tasks.synonyms.values()],
    output:
        rhymes=table("rhymes"),
        other_dictionaries=table("other_dictionaries"),
    log:
        f"{LOGS}/neighbour_checks.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1000, 6000),
    params:
        code=code("neighbour_checks"),
        settings=evaluation.check_settings() | OUTSIDE,
    script:
        "../scripts/neighbour_checks.py"
