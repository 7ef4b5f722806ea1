#!/usr/bin/env bash
# Builds cisdex, makes build/example.cisdex from the example data, and queries it.
set -euo pipefail
cd "$(dirname "$0")/.."

tools/setup.sh build
cmake -S . -B build >/dev/null
cmake --build build --target cisdex --parallel "$(nproc)"
PATH=$PWD/build:$PATH

show() {
  printf '\n$ %s\n' "$*"
  "$@"
}

data=tools/example
store=build/example.cisdex
show cisdex build -r $data/reference.fa.gz --peaks $data/peaks.bed.gz \
  --motifs $data/motifs.jaspar --variants $data/variants.vcf.gz -o $store --force
show cisdex query $store rs376678365 20:1000341:C:A chr20:1,000,000-1,000,001
show cisdex query $store chr20 --known --tracks impact --min-percentile 99.98 --motifs
