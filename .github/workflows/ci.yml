# Runs the project's own checks. A change to a learner's exercises alone goes to grade.yml.
name: ci

on:
  push:
    paths-ignore: ["ch*/**/exercises/**"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    container: debian:12 # the formatter's verdict depends on its version
    timeout-minutes: 60
    steps:
      - name: Install a compiler
        run: |
          apt-get update -q
          apt-get install -qy --no-install-recommends ca-certificates g++ git make
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
