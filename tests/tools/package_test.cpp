#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace cisdex {
namespace {

TEST_CASE("The documented example builds against the installed package, and runs") {
  const test::Workspace here;
  here.output("cmake --install '" CISDEX_BINARY_DIR "' --prefix $PWD/prefix");
  here.output(R"(mkdir app; cp "$SOURCE"/tools/embed/CMakeLists.txt app
    sed -n '/^```cpp/,/^```$/{/^```/!p}' "$SOURCE"/docs/library.md > app/main.cpp
    diff app/main.cpp "$SOURCE"/tools/embed/main.cpp
    prefix/bin/cisdex build -r "$EXAMPLE"/reference.fa.gz --peaks "$EXAMPLE"/peaks.bed.gz \
      --variants "$EXAMPLE"/variants.vcf.gz --tracks deltasvm --region chr20:1-1100000 -o store)");
  const std::string score =
      test::rows_of(here.output("cisdex query store rs376678365")).at(0).at(6);

  const std::string by_cmake = here.output(R"(
    cmake -S app -B app/build -DCMAKE_PREFIX_PATH="$PWD/prefix" >&2; cmake --build app/build >&2
    app/build/example store deltasvm)");
  CHECK(by_cmake.starts_with("rs376678365 scores " + score + '\n'));
  CHECK(here.output(R"(export PKG_CONFIG_PATH=$(dirname $(find prefix -name cisdex.pc))
    c++ -std=c++20 app/main.cpp $(pkg-config --cflags --libs cisdex) -o plain
    ./plain store deltasvm)") == by_cmake);

  CHECK(here.output("ldd plain | grep -cE 'hts|tbb|boost|hwy' || true") == "0\n");
  CHECK(here.output("grep -rlE 'include.*(rocksdb|sqlite|fmt)' prefix/include || true").empty());
  CHECK_THAT(here.read("prefix/share/man/man1/cisdex.1"), mentions(".SS cisdex query"));
}

TEST_CASE("FetchContent builds only the query library") {
  const test::Workspace here;
  const std::string log = here.output(R"(mkdir repository; cd repository
    cp -r "$SOURCE"/{CMakeLists.txt,schema,store,query,builder,tools} .
    git init -q -b main; git add .; git -c user.name=t -c user.email=t@t commit -qm t; cd ..
    cmake -S "$SOURCE"/tools/embed -B build -DCISDEX_GIT_URL="file://$PWD/repository"
    cmake --build build --parallel 2; test -x build/example)");
  CHECK_THAT(log, mentions("cisdex_query") && !mentions("cisdex_builder"));
}

TEST_CASE("CPack makes a Debian package") {
  const test::Workspace here;
  here.output("cpack --config '" CISDEX_BINARY_DIR "/CPackConfig.cmake' -B $PWD");
  CHECK_THAT(here.output("dpkg-deb --contents cisdex_*.deb; dpkg-deb --field cisdex_*.deb Depends"),
             mentions("usr/bin/cisdex") && mentions("cisdexConfig.cmake") && mentions("libhts"));
}

}  // namespace
}  // namespace cisdex
