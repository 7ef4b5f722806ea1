#!/usr/bin/env bash
# Builds the benchmark programs and runs them beside their peers: tools/bench.sh DATA [SUITE]...
set -euo pipefail
root=$(dirname "$0")/..

"$root/tools/setup.sh" build bench
cmake -S "$root" -B "$root/build" -DCISDEX_BENCHMARKS=ON >/dev/null
cmake --build "$root/build" --parallel "$(nproc)" >&2
exec "$root/tools/bench/run.py" "$@"
