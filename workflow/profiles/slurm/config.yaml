# snakemake --profile workflow/profiles/slurm --config experiment=hrwac
#
# Each rule declares its own threads and `mem_mb`, which grows with the corpus and with every
# retry, and CLASSLA's rules declare `gpu` when `annotator.classla.device` is cuda. Run times are
# minutes, and are meant for a corpus of the papers' size.
executor: slurm
jobs: 200
cores: 16 # the most threads that one job may ask for
local-cores: 2
retries: 1
latency-wait: 60
rerun-incomplete: true

# A shard takes these rules only seconds, which is what Snakemake takes to start on a node.
# So one Slurm job runs eight shards, side by side.
groups: [scan=scan, survey=survey, encode=encode, count_tuples=count_tuples]
group-components: [scan=8, survey=8, encode=8, count_tuples=8]

default-resources:
  runtime: 30 * attempt
  # slurm_account: my-project
  # slurm_partition: my-partition

set-resources:
  scatter_by_url: {runtime: 120 * attempt}
  filter: {runtime: 120 * attempt}
  train_udpipe: {runtime: 90 * attempt}
  train_classla_vectors: {runtime: 120 * attempt}
  train_classla_network: {runtime: 240 * attempt}
  train_classla_lemmatiser: {runtime: 120 * attempt}
  annotate: {runtime: 360 * attempt}
  lemmas: {runtime: 180 * attempt}
  scan: {runtime: 60 * attempt}
  divide: {runtime: 120 * attempt}
  survey: {runtime: 60 * attempt}
  headword_evidence: {runtime: 90 * attempt}
  encode: {runtime: 60 * attempt}
  word_map: {runtime: 90 * attempt}
  vocabulary: {runtime: 90 * attempt}
  forms: {runtime: 90 * attempt}
  merge_tuples: {runtime: 120 * attempt}
  corpus_index: {runtime: 180 * attempt}
  thesaurus: {runtime: 120 * attempt}
  link_senses: {runtime: 180 * attempt} # the first one encodes the English wordnet
  thesaurus_tables: {runtime: 120 * attempt}
  contexts: {runtime: 120 * attempt}
  decompose: {runtime: 240 * attempt}
  model: {runtime: 240 * attempt} # skip-gram and fastText train on one thread
  questions: {runtime: 60 * attempt}
  answers: {runtime: 180 * attempt}
  neighbour_checks: {runtime: 120 * attempt}
  tasks: {runtime: 240 * attempt}
  explorer: {runtime: 360 * attempt}
  ablate_links: {runtime: 240 * attempt}
  corpus_share: {runtime: 90 * attempt}
  every_lemma: {runtime: 240 * attempt}
