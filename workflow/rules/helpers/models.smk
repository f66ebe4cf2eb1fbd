from dmhr.config.definitions import (
    builder_of,
    decomposition_name,
    definition_of,
    plan_decompositions,
)

DECOMPOSITIONS = plan_decompositions(settings)


def context_inputs(wildcards):
    folder = f"{OUT}/{wildcards.variant}"
    needs = {
        "tensor": {"tensor": f"{folder}tensor"},
        "links": {"tuples": f"{folder}tuple_counts"},
        "coordination": {"tokens": sharded("tokens", "parquet")(wildcards)},
        "frames": {"tokens": sharded("tokens", "parquet")(wildcards)},
    }
    kind = settings["contexts"][wildcards.contexts]["type"]
    return {"vocabulary": f"{folder}vocabulary"} | needs.get(kind, {"stream": f"{folder}stream"})


def context_code(wildcards):
    return code("contexts", f"dmhr.models.contexts.{settings['contexts'][wildcards.contexts]['type']}")


def context_memory(wildcards, attempt):
    """Raw link counts are sorted into a tensor of their own; the other types stream."""
    largest = 12000 if settings["contexts"][wildcards.contexts]["type"] == "links" else 8000
    return memory(1500, largest)(wildcards, attempt)


def matrix_inputs(definition, variant):
    contexts = [f"{OUT}/{variant}contexts/{name}" for name in definition["contexts"]]
    return {"vocabulary": f"{OUT}/{variant}vocabulary", "contexts": contexts}


def decomposition_inputs(wildcards):
    return matrix_inputs(DECOMPOSITIONS[wildcards.matrix], wildcards.variant)


def decomposition_settings(wildcards):
    return {"matrix": DECOMPOSITIONS[wildcards.matrix], "seed": settings["seed"], **settings["svd"]}


def model_inputs(wildcards):
    definition, folder = definition_of(settings, wildcards.model), f"{OUT}/{wildcards.variant}"
    inputs = {"vocabulary": f"{folder}vocabulary"}
    if definition.get("reduction") == "svd":
        inputs["decomposition"] = f"{folder}decompositions/{decomposition_name(definition)}"
    elif "contexts" in definition:
        inputs = matrix_inputs(definition, wildcards.variant)
    elif "members" in definition:
        inputs["members"] = [f"{folder}models/{name}" for name in definition["members"]]
    elif "file" in definition:
        inputs["file"] = located(definition["file"])
    else:
        inputs["stream"] = f"{folder}stream"
    return inputs


def model_code(wildcards):
    return code("model", builder_of(definition_of(settings, wildcards.model)))


def model_settings(wildcards):
    definition = definition_of(settings, wildcards.model)
    content = identity(definition.get("file"))
    return {"definition": definition, "content": content, "seed": settings["seed"]}


def model_threads(wildcards):
    return 2 if definition_of(settings, wildcards.model).get("reduction") == "ri" else 1
