#!/usr/bin/env bash
# Builds cisdex with its tests and runs them. Arguments go to cmake.
set -euo pipefail
cd "$(dirname "$0")/.."

tools/setup.sh build test
cmake -S . -B build -DCISDEX_TESTS=ON "$@" >/dev/null
cmake --build build --parallel "$(nproc)"
ctest --test-dir build --parallel "$(nproc)" --output-on-failure
