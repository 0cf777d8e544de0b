# clang-tidy is apart, as Emscripten ties the compilers to LLVM 19. From 22 on it passes over system
# headers, which makes it four times faster.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1.0
  - clang=22.1.0
