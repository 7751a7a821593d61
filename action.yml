name: matlint
description: Check game engines' material files, and annotate the pull request with the findings.
inputs:
  paths:
    description: The files and folders to check, one a line.
    default: "."
  args:
    description: More options for matlint, separated by spaces or line breaks, such as `--strict`.
    default: ""
  output-format:
    description: One of full, concise, json, github, gitlab and sarif.
    default: github
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install the GLSL compiler
      if: runner.os == 'Linux'
      shell: bash
      # Without it matlint still runs, and says what it left unverified.
      run: |
        if ! command -v glslangValidator && git ls-files '*.wgsl' '*.shader' | grep -q .; then
          as_root=$(command -v sudo || echo env)
          { "$as_root" apt-get -qq update && "$as_root" apt-get -qq -y install glslang-tools; } || true
        fi
    # Inputs go through the environment, so that nothing in them is run as shell code.
    - name: Run matlint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        FORMAT: ${{ inputs.output-format }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/matls"
        bin="$RUNNER_TEMP/matls/bin"
        [ -d "$bin" ] || bin="$RUNNER_TEMP/matls/Scripts"
        "$bin/python" -m pip install --quiet "$GITHUB_ACTION_PATH"
        read -r -d "" -a command <<< "$ARGS" || true
        command+=(--output-format "$FORMAT" --)
        while IFS= read -r path; do [ -z "$path" ] || command+=("$path"); done <<< "$PATHS"
        "$bin/matlint" "${command[@]}"
