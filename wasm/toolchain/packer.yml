# Packs the core into the page and the library. Its gzip is 4% smaller than zlib's, and the same
# under every Node.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libdeflate=1.26
