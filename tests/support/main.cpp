#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <htslib/hts_log.h>

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  hts_set_log_level(HTS_LOG_OFF);
  return Catch::Session().run(argc, argv);
}
