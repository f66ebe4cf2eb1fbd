$schema: https://json-schema.org/draft/2020-12/schema
description: The corpus filters and size limits (docs/data.md).
type: object
additionalProperties: false
required:
  - disabled
  - min_document_words
  - max_serbian_rate
  - min_sentence_words
  - max_foreign_share
  - max_sentence_tokens
  - max_token_characters
properties:
  disabled:
    type: array
    uniqueItems: true
    items:
      enum:
        - forum_or_blog
        - short_document
        - no_diacritics
        - no_croatian_word
        - serbian
        - short_sentence
        - symbols
        - missing_diacritics
        - foreign_words
        - garbled
        - other_language
        - copy
  min_document_words: {type: integer, minimum: 0}
  max_serbian_rate: {type: number, minimum: 0, maximum: 1}
  min_sentence_words: {type: integer, minimum: 0}
  max_foreign_share: {type: number, minimum: 0, maximum: 1}
  max_sentence_tokens: {type: integer, minimum: 1, maximum: 2000}
  max_token_characters: {type: integer, minimum: 1, maximum: 500}
