name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    # The editors' tests need Debian's packages.
    runs-on: ubuntu-24.04
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          apt-get update && apt-get install -y python3-venv llvm
      - uses: mamba-org/setup-micromamba@v3
      - run: bash .ci/run
      - run: .venv/bin/python -m scripts.bundle --out dist --target all
      - run: .venv/bin/python -m build --sdist
      - uses: actions/upload-artifact@v7
        with:
          name: bundles
          path: dist/*

  systems:
    needs: checks
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: linux-x64 }
          - { os: ubuntu-24.04-arm, target: linux-arm64 }
          - { os: macos-15, target: darwin-arm64 }
          - { os: macos-15-intel, target: darwin-x64 }
          - { os: windows-2025, target: win32-x64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Run the tests
        run: python -m pip install -e ".[dev]" && python -m pytest
      - uses: actions/download-artifact@v8
        with:
          name: bundles
          path: dist
      - name: Try this system's bundle
        env:
          TARGET: ${{ matrix.target }}
        run: |
          python -c 'import shutil, sys; shutil.unpack_archive(sys.argv[1], sys.argv[2])' \
            dist/matls-*-"$TARGET".[tz]* "$RUNNER_TEMP"
          python -m scripts.smoke "$RUNNER_TEMP/matls"
      # Builds the abi3 wheel, installs it and runs scripts/smoke.py, as pyproject.toml says.
      - uses: pypa/cibuildwheel@v3.4.1
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.target }}
          path: wheelhouse/*.whl

  publish:
    if: github.ref_type == 'tag'
    needs: systems
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: release
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
