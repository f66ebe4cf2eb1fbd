$schema: https://json-schema.org/draft/2020-12/schema
description: One source of the corpus (docs/data.md).
type: object
additionalProperties: false
required: [files]
properties:
  files:
    if: {type: array}
    then: {minItems: 1, items: {$ref: "config.yaml#/$defs/file"}}
    else: {$ref: "config.yaml#/$defs/file"}
  format: {enum: [text, tei, vertical, prevertical, jsonl, tokenised, conll]}
  encoding: {type: string, minLength: 1}
  credit: {type: string}
  annotate: {type: boolean}
  relemmatise: {type: boolean}
  layout: {enum: [auto, lines, paragraphs, document]}
  lines_per_document: {type: integer, minimum: 1}
  members: {type: string, minLength: 1}
  columns:
    type: array
    items: {enum: [form, lemma, msd, ignore]}
    contains: {const: form}
