#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace cisdex {
namespace {

TEST_CASE("The workflow builds one store for two cell types") {
  const test::Workspace here;
  here.write("sheet.tsv", "cell_type\tpeaks\r\nodd\todd peaks.bed\r\neven\teven.bed\r\n");
  here.output(
      R"(zcat "$EXAMPLE"/peaks.bed.gz | awk '{print > (NR % 2 ? "odd peaks.bed" : "even.bed")}'
    snakemake -s "$SOURCE"/tools/workflow/Snakefile --cores 2 --config sheet=sheet.tsv shards=2 \
      reference="$EXAMPLE"/reference.fa.gz variants="$EXAMPLE"/variants.vcf.gz kinds=deltasvm
    cisdex build -r "$EXAMPLE"/reference.fa.gz --variants "$EXAMPLE"/variants.vcf.gz -o direct \
      --model cisdex-work/models/{odd,even}_deltasvm.model)");
  CHECK_THAT(here.read("cisdex-work/verified.txt"), mentions("OK"));
  const std::string query = " rs376678365 chr20:1,990,000-2,050,000 --percentiles | md5sum";
  CHECK(here.output("cisdex query all.cisdex" + query) ==
        here.output("cisdex query direct" + query));
}

}  // namespace
}  // namespace cisdex
