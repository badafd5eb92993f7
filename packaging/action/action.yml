name: ttywire check
description: Check that the hooks of a coding agent's plugin reach the terminal
inputs:
  path:
    description: The plugin, marketplace or settings to check
    default: .
  flags:
    description: Flags for ttywire check. Quotes group words, and nothing is expanded
    default: ""
  shard:
    description: I/N, to split the cases into N parts and run only part I
    default: ""
  agent:
    description: The npm package of a real agent. It is installed, and the check runs with --live
    default: ""
runs:
  using: composite
  steps:
    - id: sources
      shell: bash
      run: '"$GITHUB_ACTION_PATH/run.sh" key'
    # Restoring and saving are separate steps, so that the build is kept even if the check fails.
    - id: cache
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/ttywire/bin
        key: ${{ steps.sources.outputs.key }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/run.sh" build'
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/ttywire/bin
        key: ${{ steps.sources.outputs.key }}
    # The inputs travel in variables, so that the shell never reads them as code.
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/run.sh" install && "$GITHUB_ACTION_PATH/run.sh" check'
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_FLAGS: ${{ inputs.flags }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_AGENT: ${{ inputs.agent }}
