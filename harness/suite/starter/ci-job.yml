# Runs the acreplay suite. For GitHub Actions, this file belongs in .github/workflows/ at the top of the
# repository. On any other CI, the `acreplay run` line is all that is needed.
name: acreplay
on: [push, pull_request]
jobs:
  conformance:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # Add here the steps that build your port and put acreplay on the PATH.
      - name: Restore the earlier runs
        uses: actions/cache/restore@v4
        with:
          path: .acreplay
          key: acreplay-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: acreplay-
      # While some cases still fail, add --baseline FILE. Write that file once with --update-baseline, and commit it.
      - name: Run the suite
        run: |
          acreplay run @SUITE@ --label "build-$GITHUB_RUN_NUMBER" --github \
            --junit reports/junit.xml --markdown "$GITHUB_STEP_SUMMARY"
      - name: Write the page
        if: always()
        run: acreplay report prune --keep 200 && acreplay report html -o reports/index.html
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: .acreplay
          key: acreplay-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: acreplay
          path: reports
