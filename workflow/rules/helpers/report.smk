# Text that arrives parsed or tagged needs no annotator, so none is trained or measured.
ANNOTATED = ["annotation", "tuples"] if any(part.annotate for part in PARTS.values()) else []
TABLES = [
    f"{OUT}/tables/{name}.tsv"
    for name in (
        "accuracy summary comparisons polysemy redraws retrieval retrieval_comparisons claims "
        "skipped interval_check dimensions error_causes error_examples disagreement "
        "word_similarity analogies questions tensor top_tuples corpus filters filter_examples"
    ).split()
    + ANNOTATED
]
FIGURES = ["accuracy", "frequency_bands", "held_out", "polysemy", "dimensions", *ANNOTATED]
FIGURES += ["filters"] if FILTERED_PARTS else []
PUBLISHED = f"results/published/{settings['experiment']}"


def figure_files(names):
    shown = {"caption": "../report/figure.rst", "category": "Figures"}
    return {
        "png": [report(f"{OUT}/figures/{name}.png", **shown) for name in names],
        "pdf": [f"{OUT}/figures/{name}.pdf" for name in names],
    }
