description: The tagger, lemmatiser and parser, and the data that trains and scores them.
type: object
additionalProperties: false
properties:
  name: {enum: [spacy, udpipe, classla]}
  treebank: {$ref: "config.yaml#/$defs/file"}
  lexicon: {$ref: "config.yaml#/$defs/optional_file"}
  test_sets:
    type: object
    propertyNames: {$ref: "config.yaml#/$defs/name"}
    additionalProperties: {$ref: "config.yaml#/$defs/file"}
  spacy:
    type: object
    additionalProperties: false
    properties:
      model: {enum: [hr_core_news_md, hr_core_news_lg]}
      folder: {type: [string, "null"], minLength: 1}
      published:
        type: object
        additionalProperties: {$ref: "config.yaml#/$defs/file", type: object, required: [url]}
  udpipe:
    type: object
    additionalProperties: false
    properties:
      tagger_iterations: {$ref: "config.yaml#/$defs/count"}
      parser_iterations: {$ref: "config.yaml#/$defs/count"}
      parser_hidden: {$ref: "config.yaml#/$defs/count"}
  classla:
    type: object
    additionalProperties: false
    properties:
      models: {enum: [published, trained]}
      folder: {type: [string, "null"], minLength: 1}
      device: {enum: [cpu, cuda]}
      int8: {type: boolean}
      published:
        type: object
        additionalProperties: false
        properties:
          pos: {$ref: "#/$defs/download"}
          lemma: {$ref: "#/$defs/download"}
          depparse: {$ref: "#/$defs/download"}
          pretrain: {$ref: "#/$defs/download"}
      vectors:
        type: object
        additionalProperties: false
        properties:
          sources: {$ref: "config.yaml#/$defs/names"}
          dimensions: {$ref: "config.yaml#/$defs/count"}
          epochs: {$ref: "config.yaml#/$defs/count"}
      tagger: {$ref: "#/$defs/network"}
      parser: {$ref: "#/$defs/network"}
      lemmatiser:
        type: object
        additionalProperties: false
        properties:
          epochs: {$ref: "config.yaml#/$defs/count"}
          hidden: {type: integer, minimum: 2, multipleOf: 2}
          examples: {$ref: "config.yaml#/$defs/count"}
          learning_rate: {type: number, exclusiveMinimum: 0}
          batch: {$ref: "config.yaml#/$defs/count"}

$defs:
  download:
    type: object
    additionalProperties: false
    required: [url, md5]
    properties:
      url: {type: string, pattern: "^https?://"}
      md5: {type: string, pattern: "^[0-9a-f]{32}$"}
  network:
    type: object
    additionalProperties: false
    properties:
      epochs: {$ref: "config.yaml#/$defs/count"}
      hidden: {$ref: "config.yaml#/$defs/count"}
      layers: {$ref: "config.yaml#/$defs/count"}
      characters: {type: integer, minimum: 0}
      dropout: {type: number, minimum: 0, exclusiveMaximum: 1}
      word_dropout: {type: number, minimum: 0, exclusiveMaximum: 1}
      learning_rate: {type: number, exclusiveMinimum: 0}
      batch: {$ref: "config.yaml#/$defs/count"}
