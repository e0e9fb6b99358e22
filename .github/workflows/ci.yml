name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-24.04
    container: debian:12 # .ci/run is written for it.
    timeout-minutes: 90
    steps:
      - name: Install what the checkout and micromamba need
        run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git python3
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE" && bash .ci/run

  # Uses action.yml as another project would.
  action:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: ./
      - run: |
          cmake -S tests/install/consumer -B consumer
          cmake --build consumer
          ctest --test-dir consumer --output-on-failure
          lanepack run --width 16 --check -- consumer/ranks_test tests/install/consumer/ranks.cl
