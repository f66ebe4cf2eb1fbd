# For `--sdm conda`: the same versions as requirements.txt.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - duckdb==2.0.1
      - gensim==4.4.0
      - jinja2==3.1.6
      - jsonschema==4.26.0
      - lxml==6.2.1
      - matplotlib==3.11.2
      - networkx==3.6.1
      - numba==0.68.1
      - numpy==2.4.6
      - pandas==3.1.2
      - pyarrow==27.0.0
      - pyyaml==6.0.5
      - rapidfuzz==4.0.1
      - reldi-tokeniser==1.0.3
      - rich==15.0.0
      - scipy==1.17.1
      - snakemake==9.27.2
      - threadpoolctl==3.8.0
      - typer==0.31.1
      - ufal-udpipe==1.4.0.1
      - xopen==2.1.0
      - xxhash==4.1.0
      - zstandard==0.26.0
