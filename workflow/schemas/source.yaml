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
  format:
    enum: [text, tokenised, tei, vertical, prevertical, conll, docx, odt, pdf, epub, html, markdown,
           subtitles, json, jsonl, csv, xlsx, parquet]
  encoding: {type: string, minLength: 1}
  credit: {type: string}
  annotate: {type: boolean}
  relemmatise: {type: boolean}
  layout: {enum: [auto, lines, paragraphs, document, sentences]}
  lines_per_document: {type: integer, minimum: 1}
  members: {type: string, minLength: 1}
  text_field: {type: string, minLength: 1}
  fields: {type: array, uniqueItems: true, items: {type: string, minLength: 1}}
  remove: {type: string, minLength: 1}
  cut_short: {type: boolean}
  unique_sentences: {type: boolean}
  columns:
    type: array
    items: {enum: [form, lemma, msd, ignore]}
    contains: {const: form}
