MODELS = [f"{OUT}/models/{name}" for name in settings["models"]]
ANSWERS = [f"{OUT}/answers/{name}" for name in settings["models"]]
QUESTIONS = f"{OUT}/questions"
STATISTICS = {"seed": settings["seed"], "resamples": settings["statistics"]["resamples"]}

QUESTION_FILES = {
    name: spec
    for name, spec in {
        "dictionary": settings["dictionary"]["file"],
        "ready_made": settings["questions"]["file"],
        "exclusions": settings["questions"]["exclusions"],
    }.items()
    if spec
}
QUESTION_SETTINGS = {
    "content": {name: identity(spec) for name, spec in QUESTION_FILES.items()},
    "dictionary": {key: value for key, value in settings["dictionary"].items() if key != "file"},
    "questions": settings["questions"]
    | {"seed": settings["seed"], "file": None, "exclusions": None},
}

TASKS = settings["tasks"]
TASK_SETTINGS = {
    "word_pairs": {name: identity(spec) for name, spec in TASKS["word_pairs"].items()},
    "analogies": identity(TASKS["analogies"]),
    "encoding": TASKS["encoding"],
    "seed": settings["seed"],
}


def curves():
    """For each decomposition in use, its largest model, its path and its exponent."""
    definitions = {name: definition_of(settings, name) for name in settings["models"]}
    reduced = [item for item in definitions.items() if item[1].get("reduction") == "svd"]
    largest = {
        (f"{OUT}/decompositions/{decomposition_name(definition)}", definition["exponent"]): name
        for name, definition in sorted(reduced, key=lambda item: item[1]["dimensions"])
    }
    return {name: list(source) for source, name in largest.items()}
