# Releases the version in package.json. Start it from the Actions tab, on main. It makes the tag
# itself, on a commit that adds the built program and the Action's packages to the sources.
# In the repository's settings, Pages must be built by GitHub Actions.
name: Release

on: workflow_dispatch

permissions:
  contents: read

concurrency: release

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    outputs:
      tag: ${{ steps.version.outputs.tag }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - name: Check that the version is new
        id: version
        run: |
          version=$(node -p "require('./package.json').version")
          released=$(git ls-remote --tags origin "v$version")
          if [ -n "$released" ]; then
            echo "::error::The tag v$version exists. Raise the version."
            exit 1
          fi
          echo "tag=v$version" >> "$GITHUB_OUTPUT"
      - run: npm run build
      - name: Pack the page and the tarball
        run: |
          mkdir -p build/out/assets build/pages
          cp dist/index.html build/out/assets/
          cp dist/index.html build/pages/
          npm pack --ignore-scripts --pack-destination build/out/assets
      - name: Make the release's commit
        env:
          TAG: ${{ steps.version.outputs.tag }}
        run: |
          git add --force dist action/node_modules
          git -c user.name="github-actions[bot]" \
            -c user.email="41898282+github-actions[bot]@users.noreply.github.com" \
            commit --quiet --message "Release $TAG"
          git tag "$TAG"
          git bundle create build/out/commit.bundle "HEAD~..$TAG"
          git archive --prefix=build/released/ "$TAG" | tar --extract
      - name: Try the Action as the commit has it
        uses: ./build/released
        with:
          runs: 20/20
          comment: false
      - name: Try the tarball
        uses: ./build/released
        with:
          runs: 20/20
          comment: false
          tarball: build/out/assets/*.tgz
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/out
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/pages
      - name: Pack what the wheels are built from
        run: |
          cmake --install build/wasm --component headers --prefix "$PWD/libraries"
          tar --create --gzip --file build/for-wheels.tgz libraries dist/index.html
      - uses: actions/upload-artifact@v4
        with:
          name: for-wheels
          path: build/for-wheels.tgz

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      TAG: ${{ needs.build.outputs.tag }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: build/out
      - name: Push the tag
        run: |
          git fetch build/out/commit.bundle "refs/tags/$TAG:refs/tags/$TAG"
          git push origin "refs/tags/$TAG"
      - run: gh release create "$TAG" build/out/assets/* --verify-tag --generate-notes

  pages:
    needs: publish
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  # Nothing waits for a wheel. Each joins the release once it has passed its own trial.
  wheels:
    needs: [build, publish]
    strategy:
      fail-fast: false
      matrix:
        system:
          - { build: ubuntu-24.04, try: ubuntu-24.04 }
          - { build: macos-15, try: macos-26 }
          - { build: windows-2022, try: windows-2025 }
        # The wheel of 3.12 has the stable ABI, and so serves every later Python.
        python:
          - { build: "3.11", try: "3.11" }
          - { build: "3.12", try: "3.14" }
    permissions:
      contents: write
    uses: ./.github/workflows/wheel.yml
    with:
      tag: ${{ needs.build.outputs.tag }}
      build-on: ${{ matrix.system.build }}
      try-on: ${{ matrix.system.try }}
      build-python: ${{ matrix.python.build }}
      try-python: ${{ matrix.python.try }}
