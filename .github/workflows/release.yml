name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # Builds the abi3 wheel, installs it and runs scripts/smoke.py, as pyproject.toml says.
      - uses: pypa/cibuildwheel@v3.1.4
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: wheelhouse/*.whl

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: |
          pipx run build --sdist
          python3 -m venv "$RUNNER_TEMP/env"
          "$RUNNER_TEMP/env/bin/pip" install dist/*.tar.gz
          "$RUNNER_TEMP/env/bin/python" -m scripts.smoke
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist/*.tar.gz

  extension:
    # The editors' tests need Debian's packages.
    runs-on: ubuntu-24.04
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          apt-get update && apt-get install -y python3-venv python3-dev
          bash .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: extension
          path: editors/vscode/matls.vsix

  publish:
    if: github.ref_type == 'tag'
    needs: [wheels, sdist, extension]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
