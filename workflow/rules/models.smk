# From the stream and the tensor to word vectors.

from dmhr.config.labse import FOLDER as LABSE_FOLDER
from dmhr.runner.labse_job import LabseJob

labse_job = LabseJob(plan)


localrules:
    labse,


rule labse:
    """Fetch the encoder and convert it to 8 bits, once for all experiments."""
    input:
        labse_job.retry_mark,
    output:
        directory(LABSE_FOLDER),
    log:
        f"{LOGS}/labse.log",
    conda:
        ENV
    threads: 0  # it mostly waits for the network, so other jobs keep all cores
    resources:
        mem_mb=2000,
    params:
        # No `code`: the checksums fix the content, so nothing fetches it again.
        settings={"mirror": settings.mirror},
    script:
        "../scripts/labse.py"


rule contexts:
    """Count the words in one type of context."""
    input:
        unpack(models.context_inputs),
    output:
        directory(f"{OUT}/{{variant}}{{column}}contexts/{{contexts,[^/]+}}"),
    log:
        f"{OUT}/{{variant}}logs/{{column}}contexts/{{contexts}}.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1000, 5000),
    params:
        code=models.context_code,
        settings=models.context_settings,
    script:
        "../scripts/contexts.py"


rule decompose:
    """One truncated SVD, for all models that are cut from this weighted matrix."""
    input:
        unpack(models.decomposition_inputs),
    output:
        directory(f"{OUT}/{{variant}}{{column}}decompositions/{{matrix,[^/]+}}"),
    log:
        f"{OUT}/{{variant}}logs/{{column}}decompose/{{matrix}}.log",
    conda:
        ENV
    threads: threads_beside_others(8)
    resources:
        mem_mb=memory(1500, 6000),
    params:
        code=code("decompose"),
        settings=models.decomposition_settings,
    script:
        "../scripts/decompose.py"


rule model:
    """Build one model from its definition."""
    input:
        unpack(models.model_inputs),
    output:
        directory(f"{OUT}/{{variant}}models/{{model}}"),
    log:
        f"{OUT}/{{variant}}logs/model/{{model}}.log",
    conda:
        models.model_environment
    threads: lambda wildcards: threads_beside_others(models.model_threads(wildcards))
    resources:
        mem_mb=models.model_memory,
    params:
        code=models.model_code,
        settings=models.model_settings,
    script:
        "../scripts/model.py"


rule model_table:
    """What each model was made of, and whether it knows text from outside the corpus."""
    input:
        MODELS,
        sorted({path for paths in models.parts().values() for path in paths}),
    output:
        table("models"),
    log:
        f"{LOGS}/model_table.log",
    conda:
        ENV
    resources:
        mem_mb=500,
    params:
        code=code("model_table"),
        settings={"folder": f"{OUT}/models", "parts": models.parts(), "outside": models.outside},
    script:
        "../scripts/model_table.py"
