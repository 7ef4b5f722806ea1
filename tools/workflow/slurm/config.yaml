# A profile for Snakemake 7. Add your site's --partition or --account to the sbatch line.
cluster: >-
  mkdir -p logs && sbatch --parsable --job-name=cisdex-{rule} --cpus-per-task={threads}
  --mem={resources.mem_mb} --time={resources.minutes} --output=logs/{rule}-%j.log
cluster-cancel: scancel
cluster-status: status.sh
default-resources:
  - mem_mb=6000
  - minutes=120
jobs: 100
latency-wait: 60
retries: 2
rerun-incomplete: true
