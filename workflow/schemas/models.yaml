description: Contexts and model definitions.
$defs:
  contexts:
    type: object
    additionalProperties: false
    required: [type]
    properties:
      type: {type: string} # src/dmhr/config/kinds.py lists them
      size: {$ref: "config.yaml#/$defs/count"}
      most_frequent: {$ref: "config.yaml#/$defs/count"}
      min_count: {$ref: "config.yaml#/$defs/count"}
    allOf:
      - if: {properties: {type: {const: window}}}
        then: {required: [size], propertyNames: {enum: [type, size, most_frequent]}}
      - if: {properties: {type: {const: links}}}
        then: {propertyNames: {enum: [type, min_count]}}
      - if: {properties: {type: {not: {enum: [window, links]}}}}
        then: {propertyNames: {enum: [type]}}

  definition:
    type: object
    properties:
      kind: {type: string} # src/dmhr/config/kinds.py lists them
    allOf:
      - if: {properties: {kind: {const: counts}}}
        then: {$ref: "#/$defs/counts"}
      - if: {required: [kind], properties: {kind: {const: frequency}}}
        then: {additionalProperties: false, properties: {kind: true}}
      - if: {required: [kind], properties: {kind: {enum: [skipgram, fasttext]}}}
        then: {$ref: "#/$defs/embedding"}
      - if: {required: [kind], properties: {kind: {const: ensemble}}}
        then: {$ref: "#/$defs/ensemble"}
      - if: {required: [kind], properties: {kind: {enum: [word2vec, tensor_file]}}}
        then: {$ref: "#/$defs/imported"}
      - if: {required: [kind], properties: {kind: {const: encoder}}}
        then: {$ref: "#/$defs/encoder"}
      - if: {required: [kind], properties: {kind: {const: spacy}}}
        then: {$ref: "#/$defs/spacy"}

  counts:
    additionalProperties: false
    required: [contexts]
    properties:
      kind: true
      contexts: {$ref: "config.yaml#/$defs/names", minItems: 1}
      weights: {$ref: "#/$defs/weights"}
      weighting: {enum: [none, tfidf, context_idf, lmi, ppmi, logdice]}
      smoothing: {type: number, exclusiveMinimum: 0, maximum: 1}
      shift: {type: number, exclusiveMinimum: 0}
      reduction: {enum: [none, svd, ri]}
      dimensions: {$ref: "config.yaml#/$defs/count"}
      exponent: {type: number}
      emphasis: {type: number, minimum: 0, maximum: 1}
      nonzeros: {type: integer, minimum: 2, multipleOf: 2}
      similarity: {enum: [cosine, lin]}

  embedding:
    additionalProperties: false
    properties:
      kind: true
      dimensions: {$ref: "config.yaml#/$defs/count"}
      window: {$ref: "config.yaml#/$defs/count"}
      epochs: {$ref: "config.yaml#/$defs/count"}
      negative: {$ref: "config.yaml#/$defs/count"}
      sample: {type: number, minimum: 0}
      learning_rate: {type: number, exclusiveMinimum: 0}
      max_words: {$ref: "config.yaml#/$defs/count"}
      centre: {type: boolean}
      min_n: {$ref: "config.yaml#/$defs/count"}
      max_n: {$ref: "config.yaml#/$defs/count"}

  ensemble:
    additionalProperties: false
    required: [members]
    properties:
      kind: true
      members: {$ref: "#/$defs/weights", minProperties: 1}
      family: {type: number, minimum: 0}

  imported:
    additionalProperties: false
    required: [file]
    properties:
      kind: true
      file: {$ref: "config.yaml#/$defs/file"}
      encoding: {type: string}

  encoder:
    additionalProperties: false
    properties:
      kind: true
      model: {type: string, minLength: 1}
      revision: {type: string, pattern: "^[0-9a-f]{40}$"}
      folder: {type: string, minLength: 1}
      credit: {type: string}
      forms: {type: integer, minimum: 0}
      whitening: {type: number, minimum: 0, maximum: 0.5}

  spacy:
    additionalProperties: false
    properties:
      kind: true
      forms: {type: integer, minimum: 0}
      whitening: {type: number, minimum: 0, maximum: 0.5}

  weights:
    type: object
    additionalProperties: {type: number, exclusiveMinimum: 0}
