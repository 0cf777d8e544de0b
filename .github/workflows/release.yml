# Builds the page, the npm tarball and the wheels from a tag such as v0.1.0, and attaches them to
# its release. The action downloads the tarball from there.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - run: npm run build
      - run: mkdir release && cp dist/index.html release/ && npm pack --ignore-scripts --pack-destination release
      - id: tarball
        run: echo "path=$(ls release/*.tgz)" >> "$GITHUB_OUTPUT"
      - name: Try the action with the new tarball
        uses: ./
        with:
          runs: 20/20
          tarball: ${{ steps.tarball.outputs.path }}
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: release

  wheels:
    needs: page
    strategy:
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
        # The wheel of 3.12 has the stable ABI, and so serves every later Python.
        python: ["3.11", "3.12"]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash -el {0}
    env:
      CMAKE_GENERATOR: Ninja
      MACOSX_DEPLOYMENT_TARGET: "14.0"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: page
          path: dist
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: python/environment.yml
          create-args: python=${{ matrix.python }}
      - name: Build
        run: >-
          CMAKE_PREFIX_PATH="$CONDA_PREFIX${{ runner.os == 'Windows' && '/Library' || '' }}"
          python -m pip wheel . --no-build-isolation --no-deps --wheel-dir wheels
          --config-settings=cmake.define.CMAKE_CXX_COMPILER=clang++
      - name: Give it the tag of the oldest Linux that it runs on
        if: runner.os == 'Linux'
        run: mv wheels plain && pipx run auditwheel repair --wheel-dir wheels plain/*.whl
      - name: Try it
        run: |
          python -m pip install --no-index wheels/*.whl
          python -c "import noisefloor; assert noisefloor.power(baseline=0.5, delta=0.03).questions == 4423"
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}-${{ matrix.python }}
          path: wheels

  publish:
    needs: wheels
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
