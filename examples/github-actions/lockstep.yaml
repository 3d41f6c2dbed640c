# Copy this to .github/workflows/, and fill in `env`. It expects specs in kernels/. If you have a
# runner with a GPU and nvcc, put its label in the repository variable LOCKSTEP_GPU_RUNNER.
name: Lockstep

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

# These are not repository variables, which a pull request from a fork does not get.
env:
  LOCKSTEP_URL: "" # the git repository of Lockstep
  LOCKSTEP_REF: "" # the commit or tag of it to use
  LOCKSTEP_OWN_CUDA: "" # optional: a .cu file with your own CUDA for those specs

jobs:
  # A job's `if` cannot read `env`, but it can read another job's output.
  settings:
    runs-on: ubuntu-24.04
    outputs:
      own-cuda: ${{ steps.read.outputs.own-cuda }}
    steps:
      - id: read
        run: |
          : "${LOCKSTEP_URL:?fill it in}" "${LOCKSTEP_REF:?fill it in}"
          echo "own-cuda=$LOCKSTEP_OWN_CUDA" >>"$GITHUB_OUTPUT"

  gates:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the patch gate needs the history
          persist-credentials: false
      - name: Build Lockstep
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends lcov
          git clone -- "$LOCKSTEP_URL" "$RUNNER_TEMP/lockstep"
          git -C "$RUNNER_TEMP/lockstep" checkout "$LOCKSTEP_REF"
          "$RUNNER_TEMP/lockstep/run" --version
          echo "$RUNNER_TEMP/lockstep/build/bin" >>"$GITHUB_PATH"
          mkdir results
      - name: Check, with coverage
        env:
          BASE: origin/${{ github.base_ref || github.event.repository.default_branch }}
        run: |
          # Changed code with no record, scripts too, fails the patch gate; add --from or --exclude.
          lockstep coverage kernels/*.yml --dir results --min-lines 100 --min-branches 100 \
            --min-patch 100 --base "$BASE" --exclude '*.cu' --exclude '*.cuh'
      - name: Mutants
        if: ${{ !cancelled() }}
        run: |
          lockstep mutate kernels/*.yml --min-score 99 --max-excused 8 --json results/mutate.json
      - name: Report
        if: ${{ !cancelled() }}
        run: |
          lockstep report results/*.json --output results/report.html \
            --markdown "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: lockstep-gates
          path: results

  # Hand-written CUDA, on the emulator: it needs nvcc, but no GPU.
  own-cuda:
    needs: settings
    if: needs.settings.outputs.own-cuda != '' && github.event_name != 'schedule'
    runs-on: ubuntu-24.04
    container: nvidia/cuda:13.0.1-devel-ubuntu24.04
    timeout-minutes: 45
    steps:
      - name: Build Lockstep
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git lcov
          git clone -- "$LOCKSTEP_URL" "$RUNNER_TEMP/lockstep"
          git -C "$RUNNER_TEMP/lockstep" checkout "$LOCKSTEP_REF"
          "$RUNNER_TEMP/lockstep/run" --version
          echo "$RUNNER_TEMP/lockstep/build/bin" >>"$GITHUB_PATH"
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Check for races, with coverage
        env:
          BASE: origin/${{ github.base_ref || github.event.repository.default_branch }}
        run: |
          lockstep coverage kernels/*.yml --against-cuda "$LOCKSTEP_OWN_CUDA" --max-size 5000 \
            --dir results --min-patch 98 --base "$BASE"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: lockstep-own-cuda
          path: results

  # Never for a pull request: a spec is code, and would run on your own machine.
  gpu:
    if: vars.LOCKSTEP_GPU_RUNNER != '' && github.event_name != 'pull_request'
    runs-on: ${{ vars.LOCKSTEP_GPU_RUNNER }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Build Lockstep
        run: |
          git clone -- "$LOCKSTEP_URL" "$RUNNER_TEMP/lockstep"
          git -C "$RUNNER_TEMP/lockstep" checkout "$LOCKSTEP_REF"
          "$RUNNER_TEMP/lockstep/run" --version
          echo "$RUNNER_TEMP/lockstep/build/bin" >>"$GITHUB_PATH"
          mkdir results
      - name: Check the CUDA that ships
        run: |
          lockstep check kernels/*.yml --require cuda --findings results/findings \
            --json results/shipped.json
      - name: Coverage on the device
        if: ${{ !cancelled() }}
        run: |
          lockstep coverage kernels/*.yml --only cuda --require cuda --max-size 5000 --dir results \
            --min-lines 100 --min-branches 100
      - name: Report
        if: ${{ !cancelled() }}
        run: |
          lockstep report results/*.json --output results/report.html \
            --markdown "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: lockstep-gpu
          path: results

  fuzz:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 300
    concurrency: lockstep-fuzz
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Build Lockstep
        run: |
          git clone -- "$LOCKSTEP_URL" "$RUNNER_TEMP/lockstep"
          git -C "$RUNNER_TEMP/lockstep" checkout "$LOCKSTEP_REF"
          "$RUNNER_TEMP/lockstep/run" fuzz --help
          echo "$RUNNER_TEMP/lockstep/build/bin" >>"$GITHUB_PATH"
          mkdir results
      # A cache cannot be changed, so each night saves a new one and starts from the latest.
      - uses: actions/cache/restore@v4
        with:
          path: lockstep-fuzz
          key: lockstep-fuzz-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: lockstep-fuzz-
      - name: Fuzz
        run: |
          lockstep fuzz kernels/*.yml --for 4h --dir lockstep-fuzz --seed "$GITHUB_RUN_NUMBER" \
            --json results/fuzz.json
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }} # also after a finding
        with:
          path: lockstep-fuzz
          key: lockstep-fuzz-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Report
        if: ${{ !cancelled() }}
        run: |
          lockstep report results/fuzz.json --output results/report.html \
            --markdown "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: lockstep-fuzz
          path: |
            results
            lockstep-fuzz/findings
