#!/usr/bin/env bash
# Tells Snakemake whether a SLURM job is running, so that one killed for time or memory is noticed.
set -uo pipefail

job=${1%%;*}
state=$(squeue --noheader --states=all --jobs="$job" --format=%T 2>/dev/null)
[[ -n $state ]] || state=$(sacct --noheader --allocations --parsable2 --jobs="$job" --format=State)
case $state in
  COMPLETED) echo success ;;
  BOOT_FAIL | CANCELLED* | DEADLINE | FAILED | NODE_FAIL | OUT_OF_MEMORY | PREEMPTED | TIMEOUT) echo failed ;;
  *) echo running ;;
esac
