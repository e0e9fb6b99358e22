name: Set up lanepack
description: Installs lanepack, and PoCL to run its kernels, on a Debian or Ubuntu runner without a GPU.

outputs:
  prefix:
    description: Where lanepack is installed. PATH, CMAKE_PREFIX_PATH and PKG_CONFIG_PATH lead there.
    value: ${{ steps.install.outputs.prefix }}

runs:
  using: composite
  steps:
    - id: install
      shell: bash
      run: |
        prefix=$RUNNER_TEMP/lanepack
        "$GITHUB_ACTION_PATH/dev" install "$prefix"
        echo "prefix=$prefix" >>"$GITHUB_OUTPUT"
        echo "$prefix/bin" >>"$GITHUB_PATH"
        {
          echo "CMAKE_PREFIX_PATH=$prefix${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}"
          echo "PKG_CONFIG_PATH=$prefix/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"
        } >>"$GITHUB_ENV"
        "$prefix/bin/lanepack" devices
