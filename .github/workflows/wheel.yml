# Builds one wheel for release.yml, tries it on another machine, and adds it to the release.
name: Wheel

on:
  workflow_call:
    inputs:
      tag: { type: string, required: true }
      build-on: { type: string, required: true }
      try-on: { type: string, required: true }
      build-python: { type: string, required: true }
      try-python: { type: string, required: true }

permissions:
  contents: read

env:
  WHEEL_ARTIFACT: wheel-${{ inputs.build-on }}-${{ inputs.build-python }}

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ${{ inputs.build-on }}
    timeout-minutes: 60
    env:
      CMAKE_GENERATOR: Ninja
    steps:
      - name: Keep the files' line endings
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: for-wheels
      - run: tar -xzf for-wheels.tgz

      # These are the compilers that the tests use.
      # The wheel needs a C library as new as the one it is built with, so that is an old one.
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: python/environment.yml
          create-args: >-
            python=${{ inputs.build-python }} clangxx=19 cxx-compiler=2.0.0
            sysroot_linux-64=2.28 auditwheel patchelf
      - name: Build for Linux
        if: runner.os == 'Linux'
        shell: bash -el {0}
        run: |
          CMAKE_PREFIX_PATH="$PWD/libraries" python -m pip wheel . --no-build-isolation --no-deps \
            --wheel-dir plain --config-settings=cmake.define.CMAKE_CXX_COMPILER=clang++
          auditwheel repair --wheel-dir wheels plain/*.whl

      - if: runner.os != 'Linux'
        uses: actions/setup-python@v5
        with:
          python-version: ${{ inputs.build-python }}

      # Apple's compiler links the libc++ that every Mac has. conda's would link conda's own.
      - name: Build for macOS
        if: runner.os == 'macOS'
        env:
          CXX: /usr/bin/clang++
          CMAKE_PREFIX_PATH: ${{ github.workspace }}/libraries
          ARCHFLAGS: -arch arm64
          MACOSX_DEPLOYMENT_TARGET: "14.0"
        run: |
          python -m pip wheel . --no-deps --wheel-dir plain
          python -m pip install delocate
          delocate-wheel --require-archs arm64 --wheel-dir wheels plain/*.whl

      # Microsoft's library refuses a Clang that is too old for it, and this one never is.
      - name: Find Visual Studio's Clang
        if: runner.os == 'Windows'
        shell: pwsh
        run: Split-Path (vswhere -latest -find 'VC\Tools\Llvm\x64\bin\clang++.exe') >> $env:GITHUB_PATH
      # The C++ library is linked statically, so this wheel has nothing to repair.
      - name: Build for Windows
        if: runner.os == 'Windows'
        shell: pwsh
        env:
          CXX: clang++
          CMAKE_PREFIX_PATH: ${{ github.workspace }}\libraries
        run: python -m pip wheel . --no-deps --wheel-dir wheels

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.WHEEL_ARTIFACT }}
          path: wheels
          if-no-files-found: error

  # A fresh machine, with no conda and no sources, so the wheel can lean on nothing that built it.
  try:
    needs: build
    runs-on: ${{ inputs.try-on }}
    timeout-minutes: 15
    steps:
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ inputs.try-python }}
      - uses: actions/download-artifact@v4
        with:
          name: ${{ env.WHEEL_ARTIFACT }}
      - run: python -m pip install --no-index ./*.whl
      - run: noisefloor gate 20/20
      - name: Plan, compare two files, and refuse a bad count
        shell: python
        run: |
          from pathlib import Path

          import noisefloor

          assert noisefloor.power(baseline=0.5, delta=0.03).questions == 4423
          for name, passes in ("old", 20), ("new", 45):
              rows = "".join(f"q{at},{int(at < passes)}\n" for at in range(50))
              Path(f"{name}.csv").write_text(f"id,score\n{rows}")
          assert noisefloor.compare("old.csv", "new.csv").verdict == "b_better"
          # This throws a C++ exception, which a wrong runtime library would not catch.
          try:
              noisefloor.summarize("21/20")
          except noisefloor.NoisefloorError:
              pass
          else:
              raise AssertionError("21/20 was not refused")

  attach:
    needs: try
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: ${{ env.WHEEL_ARTIFACT }}
      - run: gh release upload "$TAG" ./*.whl --clobber --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ inputs.tag }}
