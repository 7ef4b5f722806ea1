#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cisdex/contigs.hpp"

namespace cisdex {

/// Whether `path` is a regular file that starts as a bigWig does.
bool is_bigwig(const std::string& path);

/// Reads a local bigWig, on one thread at a time. Throws InputError if it is damaged.
class BigWigReader {
 public:
  struct Sequence {
    std::string name;
    Position length = 0;
  };
  /// Bases that share a value.
  struct Run {
    Position begin = 0;
    Position end = 0;
    float value = 0;
  };

  explicit BigWigReader(std::string path);
  ~BigWigReader();

  const std::vector<Sequence>& sequences() const { return sequences_; }
  /// The extremes, by the file's own summary.
  double min() const;
  double max() const;
  /// Throws InputError if the file gives a contig another length than `contigs` does.
  void check_assembly(const Contigs& contigs) const;

  /// Those that have a number, cut to the bases from `begin` to `end`.
  std::vector<Run> runs(const std::string& sequence, Position begin, Position end);

 private:
  struct Handle;

  [[noreturn]] void damaged() const;

  std::string path_;
  std::unique_ptr<Handle> handle_;
  std::vector<Sequence> sequences_;
};

}  // namespace cisdex
