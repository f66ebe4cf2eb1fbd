# CLASSLA needs numpy below 2 and torch up to 2.6, so its jobs get an environment of their own.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pytorch=2.6.0 # conda picks the CUDA build on a machine with an NVIDIA driver
  - numpy=1.26.4
  - setuptools=75.8.2
  - pip
  - pip:
      - classla==2.2.3
      - pydantic==2.14.4
      - xopen==2.1.0
      - xxhash==4.1.0
      - zstandard==0.26.0
