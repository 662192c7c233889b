# Checks and summarises what a pull request does to memory. The proposal is only read: the code that runs is the
# default branch's.
name: byheart

on: pull_request

permissions:
  contents: read

jobs:
  memory:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    env:
      BASE_SHA: ${{ github.event.pull_request.base.sha }}
      HEAD_SHA: ${{ github.event.pull_request.head.sha }}
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0

      # The pull request that adds byheart finds no bundle there yet.
      - name: Fetch the proposal
        id: fetch
        if: hashFiles('.byheart/byheart.cjs') != ''
        run: git fetch --no-tags origin "$BASE_SHA" "$HEAD_SHA"

      - name: Check the records
        if: steps.fetch.outcome == 'success'
        run: node .byheart/byheart.cjs check --github "$HEAD_SHA"

      - name: Summarise the changes
        if: ${{ !cancelled() && steps.fetch.outcome == 'success' }}
        run: node .byheart/byheart.cjs diff --markdown "$BASE_SHA" "$HEAD_SHA" >> "$GITHUB_STEP_SUMMARY"
