#!/usr/bin/env bash
# Installs the Debian packages that are missing for the named purposes: build, test, lint, bench.
set -euo pipefail

declare -A packages=(
  [build]="g++ make cmake pkg-config librocksdb-dev libsqlite3-dev libhts-dev libfmt-dev
    libcli11-dev libtbb-dev libhwy-dev libeigen3-dev libboost-dev nlohmann-json3-dev
    libbigwig-dev libxxhash-dev zlib1g-dev"
  [test]="catch2 tabix bcftools samtools vcfanno sqlite3 snakemake git file dpkg-dev"
  [lint]="clang-format clang-tidy shellcheck mypy python3-numpy ccache"
  [bench]="tabix bcftools samtools vcfanno sqlite3 time python3-sklearn python3-scipy r-cran-ranger"
)

missing=()
for purpose in "$@"; do
  for package in ${packages[$purpose]}; do
    status=$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null || true)
    [[ $status == installed ]] || missing+=("$package")
  done
done
((${#missing[@]} > 0)) || exit 0

if ! command -v apt-get >/dev/null; then
  echo "Not a Debian system; assuming that it has its own versions of: ${missing[*]}" >&2
  exit 0
fi
echo "Installing ${missing[*]}" >&2
as_root=()
((EUID == 0)) || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
  apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
