# For other encoders than LaBSE under `--sdm conda`, so that no other job needs torch.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pytorch-cpu=2.13.0
  - pip
  - pip:
      - numpy==2.4.6
      - pandas==3.1.2
      - pyarrow==27.0.0
      - pydantic==2.14.4
      - scipy==1.17.1
      - xxhash==4.1.0
      - sentence-transformers==6.3.0
