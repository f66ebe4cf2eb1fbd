description: Every setting. A key that is not listed here is an error.
type: object
additionalProperties: false
properties:
  experiment: {type: string}
  description: {type: string}
  synthetic: {type: boolean}
  mirror: {type: [string, "null"]}
  seed: {type: integer, minimum: 0, maximum: 2147483647}
  shard_mb: {type: number, exclusiveMinimum: 0}
  sources:
    type: object
    additionalProperties: {$ref: source.yaml}
  sample:
    type: object
    additionalProperties: false
    properties:
      documents: {$ref: "#/$defs/count"}
  filters: {$ref: filters.yaml}
  annotator: {$ref: annotator.yaml}
  lemmas:
    type: object
    additionalProperties: false
    properties:
      choose: {type: boolean}
      corrections: {$ref: "#/$defs/optional_file"}
      encoding: {type: string}
      test_set: {$ref: "#/$defs/optional_file"}
  vocabulary:
    type: object
    additionalProperties: false
    properties:
      min_count: {$ref: "#/$defs/count"}
  tensor:
    type: object
    additionalProperties: false
    properties:
      example_word: {type: string}
      example_tuples: {$ref: "#/$defs/count"}
  contexts:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties: {$ref: "models.yaml#/$defs/contexts"}
  svd:
    type: object
    additionalProperties: false
    properties:
      tolerance: {type: number, minimum: 0.00001, maximum: 0.2}
  models: {$ref: "#/$defs/names", minItems: 1}
  definitions:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties: {$ref: "models.yaml#/$defs/definition"}
  dictionary:
    type: object
    additionalProperties: false
    required: [file]
    properties:
      file: {$ref: "#/$defs/optional_file"}
      format: {type: string}
      encoding: {type: string}
  questions:
    type: object
    additionalProperties: false
    properties:
      file: {$ref: "#/$defs/optional_file"}
      exclusions: {$ref: "#/$defs/optional_file"}
      encoding: {type: string}
      min_count: {$ref: "#/$defs/count"}
      bands:
        type: object
        additionalProperties: false
        properties:
          low: {$ref: "#/$defs/count"}
          high: {$ref: "#/$defs/count"}
      subset: {$ref: "#/$defs/count"}
      draws: {$ref: "#/$defs/count"}
      search_depth: {$ref: "#/$defs/count"}
      max_form_similarity: {type: number, exclusiveMinimum: 0, maximum: 1}
      polysemy_bins: {$ref: "#/$defs/counts"}
  statistics:
    type: object
    additionalProperties: false
    properties:
      resamples: {type: integer, minimum: 100}
      dimensions: {$ref: "#/$defs/counts"}
  thesaurus:
    type: object
    additionalProperties: false
    properties:
      words: {$ref: "#/$defs/count"}
      min_count: {$ref: "#/$defs/count"}
  explorer:
    type: object
    additionalProperties: false
    properties:
      words: {$ref: "#/$defs/count"}
  ablations:
    type: object
    additionalProperties: false
    properties:
      models: {$ref: "#/$defs/names", minItems: 1}
      sizes: {$ref: "#/$defs/counts", items: {maximum: 99}}
  tuning:
    type: object
    additionalProperties: {$ref: "#/$defs/names"}
  tasks:
    type: object
    additionalProperties: false
    properties:
      encoding: {type: string}
      word_pairs:
        type: object
        additionalProperties: {$ref: "#/$defs/file"}
      synonyms:
        type: object
        additionalProperties: {$ref: "#/$defs/file"}
      analogies: {$ref: "#/$defs/optional_file"}

$defs:
  count: {type: integer, minimum: 1}
  counts: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/count"}}
  name: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_+.-]*$"}
  names: {type: array, uniqueItems: true, items: {$ref: "#/$defs/name"}}
  file:
    description: A local path, a download with its checksum, or a file of the synthetic sample.
    type: [string, object]
    minLength: 1
    minProperties: 1
    additionalProperties: false
    dependentRequired: {url: [sha256], sha256: [url], bytes: [url], credit: [url]}
    properties:
      url: {type: string, pattern: "^https?://"}
      sha256: {type: string, pattern: "^[0-9a-f]{64}$"}
      bytes: {type: integer, minimum: 0}
      credit: {type: string}
      generated: {type: string}
  optional_file:
    if: {type: "null"}
    else: {$ref: "#/$defs/file"}
