# Which annotator an experiment uses, and where its models are kept.

import shlex
from importlib.util import find_spec

from dmhr.annotate.classla.folder import PARTS as CLASSLA_PARTS, model_file
from dmhr.annotate.engines import ENGINES

# A conda environment has a job's libraries but not this checkout, and Snakemake clears
# PYTHONPATH for it. An installed copy of the package is found beside Snakemake.
SOURCE = shlex.quote(str(HOME / "src"))
shell.prefix('set -euo pipefail; export PYTHONPATH="${{PYTHONPATH:+$PYTHONPATH:}}"{SOURCE}; ')

ANNOTATOR = settings["annotator"]
CLASSLA = ANNOTATOR["classla"]
TEST_SETS = list(ANNOTATOR["test_sets"])
CLASSLA_ENV = str(HOME / "envs" / "classla.yaml")
GPU = {"gpu": 1} if ANNOTATOR["name"] == "classla" and CLASSLA["device"] == "cuda" else {}
TRAINING_FILES = {name: located(ANNOTATOR[name]) for name in ("treebank", "lexicon")}
TRAINING_DATA = {name: identity(ANNOTATOR[name]) for name in TRAINING_FILES}

UDPIPE_TRAINING = ANNOTATOR["udpipe"] | TRAINING_DATA
UDPIPE_FOLDER = f"{CACHE}/annotators/udpipe-{digest(UDPIPE_TRAINING, 8)}"


def vector_text():
    """The files that CLASSLA's word vectors are learned from."""
    for name in CLASSLA["vectors"]["sources"]:
        if name not in settings["sources"]:
            raise WorkflowError(f"`annotator.classla.vectors.sources`: no source is named `{name}`")
        yield from settings["sources"][name]["files"]


IS_TRAINED = ANNOTATOR["name"] == "classla" and CLASSLA["models"] == "trained"
VECTOR_TEXT = list(vector_text()) if IS_TRAINED else []
COMMON = {"seed": settings["seed"], **TRAINING_DATA}
VECTORS = CLASSLA["vectors"] | COMMON
VECTORS["text"] = digest([identity(spec) for spec in VECTOR_TEXT])
VECTORS["test_sets"] = digest([identity(spec) for spec in ANNOTATOR["test_sets"].values()])
CLASSLA_TRAINING = {
    part: CLASSLA[name] | COMMON | {"device": CLASSLA["device"]}
    for part, name in {"pos": "tagger", "lemma": "lemmatiser", "depparse": "parser"}.items()
}
VECTOR_FILE = f"{CACHE}/annotators/vectors-{digest(VECTORS, 8)}.npz"
TRAINED_FOLDER = f"{CACHE}/annotators/classla-{digest([VECTORS, CLASSLA_TRAINING], 8)}"
PUBLISHED_FOLDER = f"{CACHE}/annotators/classla-published-{digest(CLASSLA['published'], 8)}"


def chosen_models():
    """The annotator's folder, and its files as a rule's input."""
    if ANNOTATOR["name"] == "udpipe":
        return UDPIPE_FOLDER, [f"{UDPIPE_FOLDER}/model.udpipe"]
    folder = CLASSLA["folder"] or (TRAINED_FOLDER if IS_TRAINED else PUBLISHED_FOLDER)
    files = [str(model_file(folder, part)) for part in CLASSLA_PARTS]
    if not CLASSLA["folder"]:
        return folder, files
    for file in files:
        if not os.path.isfile(file):
            raise WorkflowError(f"`annotator.classla.folder`: no such file: {file}")
    return folder, [located(file) for file in files]


MODEL_FOLDER, MODEL_FILES = chosen_models()
ENGINE = ENGINES[ANNOTATOR["name"]].module
INFERENCE = {
    "name": ANNOTATOR["name"],
    "folder": MODEL_FOLDER,
    "content": identity(CLASSLA["folder"]),
    "options": {},
}
ANNOTATOR_ENV, ANNOTATOR_MB = ENV, 800
if ANNOTATOR["name"] == "classla":
    INFERENCE["options"] = {key: CLASSLA[key] for key in ("device", "int8")}
    ANNOTATOR_ENV, ANNOTATOR_MB = CLASSLA_ENV, 1800 if IS_TRAINED else 8000
