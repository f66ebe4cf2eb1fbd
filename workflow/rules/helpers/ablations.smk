ABLATED = settings["ablations"]["models"]
SIZES = [f"{OUT}/ablations/size-{percent}" for percent in sorted(settings["ablations"]["sizes"])]
# Extra lemmas would break trees and windows, so only models of paragraphs or documents take part.
BY_CONTEXT = [
    name
    for name in settings["models"]
    if definition_of(settings, name).get("contexts") in (["paragraphs"], ["documents"])
]
CHANGES = {"filters": ("unfiltered", ABLATED), "lemmas": ("all-lemmas", BY_CONTEXT)}
TRIALS = list(dict.fromkeys(name for names in settings["tuning"].values() for name in names))


def answers_in(folders, models):
    return [f"{folder}/answers/{model}" for folder in folders for model in models]


def change_inputs(wildcards):
    variant, models = CHANGES[wildcards.change]
    return answers_in([OUT, f"{OUT}/ablations/{variant}"], models)


def change_settings(wildcards):
    variant, models = CHANGES[wildcards.change]
    return STATISTICS | {"run": OUT, "variant": f"{OUT}/ablations/{variant}", "models": models}
