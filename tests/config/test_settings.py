import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from dmhr.annotate.classla.setup import Training, published_folder
from dmhr.annotate.udpipe.setup import training_folder
from dmhr.cli.workflow import snakemake_arguments
from dmhr.config.fingerprints import FileHashes, digest
from dmhr.config.home import PRESETS
from dmhr.config.identities import Identities
from dmhr.config.loading import load_settings
from dmhr.config.recorded import RecordedSettings
from dmhr.config.settings import Settings
from dmhr.config.specs import Local
from dmhr.errors import InputError
from dmhr.report.run import describe

SOURCE = "sources: {mine: {files: texts}}\n"


@pytest.fixture
def load(tmp_path):
    (tmp_path / "texts" / ".git").mkdir(parents=True)
    for name in ("b.txt", "a.txt", ".DS_Store", "Thumbs.db", ".git/config"):
        (tmp_path / "texts" / name).write_text("tekst")

    def load(text, encoding="utf-8", **overrides):
        (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
        return load_settings({"experiment": str(tmp_path / "mine.yaml"), **overrides})

    return load


@pytest.mark.parametrize("preset", sorted(file.stem for file in PRESETS.glob("*.yaml")))
def test_presets_are_valid_and_read_back_from_their_record(preset):
    settings = load_settings({"experiment": preset})
    assert settings.experiment == preset
    recorded = json.loads(json.dumps(settings.model_dump(exclude_unset=True)))
    assert Settings.model_validate(recorded) == settings


def test_hrwac_has_the_papers_parameters():
    settings = load_settings({"experiment": "hrwac"})
    assert len(settings.sources["hrwac"].files) == 14
    assert settings.vocabulary.min_count == 50
    assert (settings.questions.bands.low, settings.questions.bands.high) == (100, 1000)
    assert settings.filters.max_serbian_rate == 0


def test_layers_and_paths(load, tmp_path):
    settings = load(f"extends: open\n{SOURCE}questions: {{draws: 3}}", questions={"subset": "7"})
    assert settings.experiment == "mine"
    (source,) = settings.sources.values()
    assert source.name == "mine" and source.reading.gathered and not source.skipped
    assert source.files == [Local(str(tmp_path / "texts" / name)) for name in ("a.txt", "b.txt")]
    questions = settings.questions
    assert (questions.min_count, questions.draws, questions.subset) == (20, 3, 7)


FILE_SETTINGS = {
    "annotator.treebank": "annotator: {treebank: %s}",
    "annotator.lexicon": "annotator: {lexicon: %s}",
    "annotator.test_sets.T": "annotator: {test_sets: {T: %s}}",
    "annotator.spacy.folder": "annotator: {spacy: {folder: %s}}",
    "annotator.classla.folder": "annotator: {classla: {folder: %s}}",
    "lemmas.corrections": "lemmas: {corrections: %s}",
    "lemmas.test_set": "lemmas: {test_set: %s}",
    "dictionary.file": "dictionary: {file: %s}",
    "questions.file": "questions: {file: %s}",
    "questions.exclusions": "questions: {exclusions: %s}",
    "tasks.word_pairs.T": "tasks: {word_pairs: {T: %s}}",
    "tasks.synonyms.T": "tasks: {synonyms: {T: %s}}",
    "tasks.analogies": "tasks: {analogies: %s}",
    "definitions.M.file": "definitions: {M: {kind: word2vec, file: %s}}",
    "definitions.M.folder": "definitions: {M: {kind: encoder, folder: %s}}",
}


@pytest.mark.parametrize(("key", "text"), FILE_SETTINGS.items())
def test_a_file_setting_is_anchored_checked_listed_and_kept_out_of_the_corpus(
    load, tmp_path, key, text
):
    settings = load(SOURCE + text % "texts/b.txt")
    assert Local(str(tmp_path / "texts/b.txt")) in settings.files()
    assert settings.sources["mine"].files == [Local(str(tmp_path / "texts/a.txt"))]
    with pytest.raises(InputError, match=f"`{key}`: no such file: {tmp_path}/absent"):
        load(SOURCE + text % "absent")


def test_each_files_paths_start_from_its_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "base/a.txt": "tekst",
        "base/pairs.tsv": "",
        "base/base.yaml": "sources: {a: {files: a.txt, credit: a.txt}}\n"
        "tasks: {word_pairs: &pairs {P: pairs.tsv}, synonyms: *pairs}",
        "work/b.txt": "tekst",
        "work/mine.yaml": "extends: ../base/base.yaml\nmore_sources: {b: {files: [b.txt]}}",
    }
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    settings = load_settings({"experiment": "work/mine.yaml"})
    paths = [os.path.normpath(spec.path) for spec in settings.files() if isinstance(spec, Local)]
    assert paths == ["base/a.txt", "work/b.txt", "base/pairs.tsv", "base/pairs.tsv"]
    assert settings.sources["a"].credit == "a.txt"


def test_a_source_without_files_adjusts_the_inherited_one(load):
    source = load("extends: hrwac\nsources: {hrwac: {annotate: false}}").sources["hrwac"]
    assert source.annotate is False and len(source.files) == 14


def test_a_single_download_needs_no_brackets(load):
    settings = load(f"sources: {{web: {{files: {{url: 'https://x.hr/a', sha256: {'a' * 64}}}}}}}")
    assert [spec.url for spec in settings.sources["web"].files] == ["https://x.hr/a"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_experiment_file_as_notepad_saves_it(load, encoding):
    text = f"description: Kuće\n{SOURCE}"
    assert load(text.replace("\n", "\r\n"), encoding) == load(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("vocabulary: {min_cuont: 5}", "`vocabulary.min_cuont`; did you mean `min_count`"),
        ("modles: [DM]", "`modles`; did you mean `models`"),
        ("vocabulary: {min_count: 0}", "`vocabulary.min_count`: should be greater .* 1, not 0"),
        ("vocabulary: {min_count: yes}", "`vocabulary.min_count`: should be .* integer, not True"),
        ("vocabulary: 5", "`vocabulary`: should be `key: value` settings, not 5"),
        ("filters: {max_serbian_rate: 2}", "`filters.max_serbian_rate`: should be less .* not 2"),
        ("filters: {disabled: [serbain]}", "`filters.disabled.0`.*did you mean `serbian`"),
        ("annotator: {name: stanza}", "`annotator.name`: unknown `stanza`; known: spacy, udpipe"),
        ("models: []", "`models`: should not be empty"),
        ("models: [DM, DM]", "`models`: `DM` is listed twice"),
        ("models: [lsa500p]", "unknown model `lsa500p`; did you mean `LSA500P`"),
        ("definitions: {a/b: {kind: frequency}}", "`definitions.a/b`: should match"),
        ("definitions: {X: {weighting: lmi}}", "`definitions.X.contexts` is required"),
        ("definitions: {DM: {contexts: [tensr]}}", "unknown contexts `tensr`"),
        ("definitions: {DM: {dimensions: 5}}", "`dimensions` has no effect"),
        ("definitions: {LSA500P: {similarity: lin}}", "Lin"),
        ("definitions: {LSA500P: {dimension: 5}}", "definitions.LSA500P.dimension"),
        ("definitions: {SGNS: {contexts: [bow]}}", "unknown setting `definitions.SGNS.contexts`"),
        ("definitions: {BEST: {outside_members: []}}", "unknown setting .*outside_members"),
        ("definitions: {X: {kind: ensemble, members: {X: 1}}}\nmodels: [X]", "member of itself"),
        ("definitions: {X: {kind: skipgrma}}", "`definitions.X.kind`.*did you mean `skipgram`"),
        ("dictionary: {file: absent.csv}", "no such file: .*absent.csv"),
        ("dictionary: {file: ''}", "`dictionary.file`: should not be empty"),
        ("dictionary: {file: 5}", "`dictionary.file`: should be a path"),
        ("dictionary: {file: {url: 'https://x.hr/a'}}", "`dictionary.file.sha256` is required"),
        ("more_sources: {b: {files: texts, skipped: []}}", "unknown setting `sources.b.skipped`"),
        ("more_sources: {b: {files: texts, remove: '('}}", "`sources.b.remove`.*not a regular"),
        ("more_sources: {b: {files: texts, columns: [msd]}}", "one column must be `form`"),
        ("questions: {bands: {low: 5000}}", "bands.low"),
        ("contexts: {mine: {type: windwo}}", "`contexts.mine.type`.*did you mean `window`"),
        ("contexts: {mine: {type: window}}", "`contexts.mine.size` is required"),
        ("contexts: {mine: {type: frames, size: 2}}", "unknown setting `contexts.mine.size`"),
        ("seed: 1\nseed: 2", "`seed` is set twice"),
        ("seed:\n\t1", "line 3"),
        ("extends: mine.yaml", "leads back"),
    ],
)
def test_mistakes_are_named(load, text, message):
    with pytest.raises(InputError, match=f"(?s)mine.yaml.*{message}"):
        load(SOURCE + text)


def test_a_mistake_on_the_command_line_is_not_blamed_on_the_file(load):
    with pytest.raises(InputError, match="^the command line: unknown setting `sed`.*`seed`"):
        load(SOURCE, sed=1)


def test_missing_and_repeated_sources_are_named(load):
    with pytest.raises(InputError, match="no file at .*absent"):
        load("sources: {mine: {files: absent}}")
    with pytest.raises(InputError, match="a.txt is in the corpus twice"):
        load("sources: {mine: {files: [texts, texts/a.txt]}}")


def test_models_of_one_matrix_share_a_decomposition(load):
    definitions = load(SOURCE).definitions
    names = [definitions[name].decomposition_name for name in ("LSA100P", "LSA500P", "LSA500D")]
    assert names[0] == names[1] != names[2]


def test_the_default_dimensions_follow_the_reduction(load):
    text = (
        "definitions: {S: {contexts: [bow], reduction: svd}, R: {contexts: [bow], reduction: ri}}"
    )
    definitions = load(SOURCE + text).definitions
    assert (definitions["S"].dimensions, definitions["R"].dimensions) == (300, 500)


def test_trained_annotators_keep_their_released_names_in_the_cache():
    settings = load_settings({"experiment": "open-classla"})
    identity = Identities(settings).of
    training = Training(settings, identity)
    folders = [training.folder, training.vector_file, published_folder(settings)]
    folders.append(training_folder(settings, identity))
    assert [Path(folder).name for folder in folders] == [
        "classla-234ffe51",
        "vectors-97fe000c.npz",
        "classla-published-618386b2",
        "udpipe-a8cdfa1a",
    ]


def test_a_whole_number_is_hashed_as_it_was_written(load):
    tagger = load(SOURCE + "annotator: {classla: {tagger: {dropout: 0}}}").annotator.classla.tagger
    assert digest(tagger) == digest(tagger.model_dump() | {"dropout": 0})
    assert digest(tagger) != digest(tagger.model_dump() | {"dropout": 0.0})


def test_look_ups_read_the_same_facts_without_the_typed_model(load, tmp_path):
    settings = load(SOURCE + "models: [DM, HYBRID]")
    recorded = RecordedSettings.of({"settings": settings.model_dump(exclude_unset=True)})
    assert recorded.built[:3] == recorded.models == ["DM", "HYBRID-LIGHT", "HYBRID"]
    assert recorded.built[3:] == ["BEST", "SPACY", "BEST-COUNTS", "SGNS", "LABSE"]
    assert recorded.outside == ["HYBRID-LIGHT", "HYBRID", "SPACY", "LABSE"]
    assert recorded.members["BEST"] == ["BEST-COUNTS", "SGNS"]
    assert str(tmp_path / "texts/a.txt") in recorded.inputs


def test_file_hashes_follow_content_and_not_time(tmp_path):
    file, hashes = tmp_path / "a", FileHashes(tmp_path / "hashes")
    file.write_text("one")
    first = hashes.of(str(file))
    os.utime(file, (1, 1))
    assert hashes.of(str(file)) == first
    file.write_text("other")
    os.utime(file, (1, 1))
    assert hashes.of(str(file)) != first


@pytest.mark.parametrize("content", ['{"a": [[1, 2', "", "[1]", '{"a": 1}', "\udcff"])
def test_damaged_file_hashes_are_made_anew(tmp_path, content):
    (tmp_path / "hashes").write_text(content, errors="surrogateescape")
    (tmp_path / "a").write_text("one")
    sha256 = FileHashes(tmp_path / "hashes").of(str(tmp_path / "a"))
    assert sha256 == hashlib.sha256(b"one").hexdigest()


def test_run_joins_the_users_config_to_its_own():
    arguments = snakemake_arguments(["open", "-n", "--config", "mirror=m"])
    assert arguments[-4:] == ["-n", "--config", "experiment=open", "mirror=m"]
    assert arguments.count("--config") == 1


def test_a_run_records_exactly_its_local_inputs(load, tmp_path):
    (tmp_path / "sinonimi").write_text("kuća,dom")
    settings = load(SOURCE + "dictionary: {file: sinonimi}")
    describe(tmp_path, [], settings, False, [], []).save(tmp_path / "run.json")
    recorded = RecordedSettings.of(json.loads((tmp_path / "run.json").read_bytes()))
    names = ("texts/a.txt", "texts/b.txt", "sinonimi")
    assert recorded.inputs == [str(tmp_path / name) for name in names]


def test_reading_a_runs_tensor_and_index_does_not_import_the_typed_model():
    modules = "dmhr.api.experiment, dmhr.index.reader, dmhr.tensor.tensor, dmhr.thesaurus.stored"
    code = f"import sys, {modules}; sys.exit('pydantic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
