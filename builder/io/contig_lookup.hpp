#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cisdex/contigs.hpp"

namespace cisdex {

/// Contigs::find for the rows of a file, which mostly repeat the last name. One per thread.
class ContigLookup {
 public:
  explicit ContigLookup(const Contigs& contigs) : contigs_(&contigs) {}

  std::optional<ContigId> operator()(std::string_view name) {
    if (name != name_) {
      id_ = contigs_->find(name);
      name_ = name;
    }
    return id_;
  }

 private:
  const Contigs* contigs_;
  std::string name_;
  std::optional<ContigId> id_;
};

}  // namespace cisdex
