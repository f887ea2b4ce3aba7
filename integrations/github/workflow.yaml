# Copy to .github/workflows/, and replace OWNER with the account that holds llmrender.
name: models
on: pull_request
permissions:
  contents: read
jobs:
  validate:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/llmrender@main
        with:
          paths: models
          strict: true
      # The action leaves llmrender on PATH. Keep this step if llmrender.yaml has an `output-dir` that you commit.
      - run: llmrender render --check
