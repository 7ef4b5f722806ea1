#!/usr/bin/env bash
# Fuzzes the parsers and decoders with libFuzzer, under AddressSanitizer and UBSan.
#   tools/fuzz.sh [SECONDS [text|blocks|models]...]
# Needs clang++ and a build of cisdex in build/. Logs, corpora and findings go to build-fuzz/.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-600}
harnesses=("${@:2}")
((${#harnesses[@]})) || harnesses=(text blocks models)
out=build-fuzz
flags=(-std=c++20 -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all
  "-fsanitize=fuzzer,address,undefined")
read -ra includes < <(pkg-config --cflags eigen3 htslib libhwy)
read -ra libraries < <(pkg-config --libs htslib libhwy fmt tbb rocksdb sqlite3)

# The files that a harness instruments. Whatever else it needs comes from the ordinary build.
sources() {
  case $1 in
    text) echo schema/{assemblies,contigs,decimal,normalize,text,variant,variant_id}.cpp \
      builder/io/{bed,decimal_cell,fasta,fields,rs_merges,table,table_layout,text_file,vcf,vcf_alleles}.cpp \
      builder/genome/{conservation,conservation_maf,peaks}.cpp \
      builder/*/read_{motifs,footprints}.cpp builder/footprints/footprint_set.cpp \
      builder/import/{plain_rows,row_batch}.cpp ;;
    blocks) echo schema/blocks/*.cpp schema/{catalog,codebook,decimal,distribution}.cpp \
      builder/genome/stored_genome.cpp ;;
    models) echo builder/models/trained_model.cpp builder/models/kmer_table/*.cpp \
      builder/models/circuit/{binder,circuit_model,ensemble,network,vocabulary}.cpp \
      builder/models/impact/{calibration,context_weight,impact_model,motif_bank,window_model}.cpp \
      builder/models/deltasvm/deltasvm.cpp builder/models/kmerforest/{features,forest,kmerforest}.cpp \
      builder/motifs/{motif,scanner}.cpp ;;
  esac
}

# Each line of the file is one input, written with printf's escapes.
seed_from_file() {
  local line count=0
  while IFS= read -r line; do
    count=$((count + 1))
    printf '%b' "$line" >"$2/seed$count"
  done <"tests/fuzz/$1_seeds.txt"
}

seed_models() {
  local data=tools/example kind options target
  awk '/^>/ && ++motifs > 3 { exit } 1' $data/motifs.jaspar >$out/motifs.jaspar
  zcat $data/peaks.bed.gz | sed -n 1,100p >$out/peaks.bed
  while read -r kind options; do
    # shellcheck disable=SC2086 # the options are several words
    build/cisdex train "$kind" $options -r $data/reference.fa.gz --peaks $out/peaks.bed \
      --motifs $out/motifs.jaspar -o $out/seed.model --force
    for target in a b c; do { printf %s $target && cat $out/seed.model; } >"$1/$kind-$target"; done
  done <<'KINDS'
kmerforest -k 4 --trees 2
deltasvm --length 4 --informative 3
circuit --replicates 1
impact --factors 2 --passes 1
KINDS
}

fuzz() {
  local source object objects=() corpus=$out/corpus/$1
  for source in "tests/fuzz/$1_fuzz.cpp" $(sources "$1"); do
    object=$out/$1-${source//\//-}.o
    objects+=("$object")
    ccache clang++ "${flags[@]}" "${includes[@]/#-I/-isystem}" -I. -Ischema/include -c "$source" -o "$object"
  done
  clang++ "${flags[@]}" "${objects[@]}" build/{builder,store,schema}/libcisdex_*.a \
    "${libraries[@]}" -o "$out/$1"
  mkdir -p "$corpus"
  if [[ $1 == models ]]; then seed_models "$corpus"; else seed_from_file "$1" "$corpus"; fi
  time nice -n 19 "$out/$1" "$corpus" -max_total_time="$seconds" -timeout=60 -print_final_stats=1 \
    -artifact_prefix="$out/finding-$1-"
}

mkdir -p $out
jobs=()
for harness in "${harnesses[@]}"; do
  fuzz "$harness" >"$out/$harness.log" 2>&1 &
  jobs+=($!)
done
status=0
for index in "${!jobs[@]}"; do
  wait "${jobs[index]}" || status=1
  tail -n 12 "$out/${harnesses[index]}.log"
done
exit $status
