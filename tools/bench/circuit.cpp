// Parts of the circuit benchmarks that no command reaches.
//   bench_circuit network FILE     seconds per epoch on rows of a label and the inputs that are 1
//   bench_circuit centipede FILE   a fit to rows of cuts per bin

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "builder/footprints/centipede.hpp"
#include "builder/io/fields.hpp"
#include "builder/io/text_file.hpp"
#include "builder/models/circuit/fit.hpp"

namespace cisdex {
namespace {

std::vector<circuit::Ones> read_rows(const std::string& path) {
  std::vector<circuit::Ones> rows;
  TextFile file(path);
  Fields fields;
  for (std::string_view line; file.next(line);) {
    split_fields(line, ' ', fields);
    circuit::Ones& row = rows.emplace_back();
    for (const std::string_view cell : fields) {
      row.push_back(static_cast<std::uint16_t>(integer_cell(cell, "the cell")));
    }
  }
  return rows;
}

void time_network(const std::string& path) {
  constexpr int kEpochs = 10;
  const std::vector<circuit::Ones> rows = read_rows(path);
  std::vector<circuit::Example> examples;
  std::size_t inputs = 0;
  for (const circuit::Ones& row : rows) {
    examples.push_back({std::span(row).subspan(1), row[0] == 1});
    inputs = std::max<std::size_t>(inputs, row.back() + 1);
  }
  const auto start = std::chrono::steady_clock::now();
  const circuit::Fit fit =
      circuit::fit_network({inputs, 5, 3, 1}, examples, Random(1), {kEpochs, kEpochs});
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  fmt::print("{} {}\n", seconds.count() / fit.epochs, fit.network.loss(examples));
}

/// Prints the number of bound sites, the two classes' mean cuts, and the profile's ratios.
void fit_cut_counts(const std::string& path) {
  const std::vector<circuit::Ones> rows = read_rows(path);
  std::vector<CandidateSite> sites(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t bin = 0; bin < rows[i].size(); ++bin) {
      sites[i].cuts.insert(sites[i].cuts.end(), rows[i][bin], static_cast<std::uint16_t>(bin));
    }
  }
  const auto fit = fit_centipede(sites, rows.at(0).size());
  if (!fit) throw InputError("too few cuts");
  const auto bound =
      std::ranges::count_if(sites, [&](const auto& site) { return fit->posterior(site) > 0.99; });
  fmt::print("{} {} {}", bound, fit->bound.mean, fit->unbound.mean);
  for (const double log_ratio : fit->profile) fmt::print(" {:.3f}", std::exp(log_ratio));
  fmt::print("\n");
}

}  // namespace
}  // namespace cisdex

int main(int argc, char** argv) try {
  if (argc != 3) throw cisdex::UsageError("usage: bench_circuit network|centipede FILE");
  (std::string_view(argv[1]) == "network" ? cisdex::time_network : cisdex::fit_cut_counts)(argv[2]);
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
