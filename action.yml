name: matlint
description: Check game engines' material files, and annotate the pull request with the findings.
inputs:
  paths:
    description: The files and folders to check, one a line.
    default: "."
  args:
    description: More options for matlint, separated by spaces, such as `--strict`.
    default: ""
  output-format:
    description: One of full, concise, json, github, gitlab and sarif.
    default: github
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false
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
        read -r -a command <<< "$ARGS"
        command+=(--output-format "$FORMAT" --)
        while IFS= read -r path; do [ -z "$path" ] || command+=("$path"); done <<< "$PATHS"
        "$bin/matlint" "${command[@]}"
