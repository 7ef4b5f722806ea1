#include "builder/models/kinds.hpp"

#include <fmt/format.h>

#include "builder/models/circuit/circuit.hpp"
#include "builder/models/deltasvm/deltasvm.hpp"
#include "builder/models/impact/impact.hpp"
#include "builder/models/kmerforest/kmerforest.hpp"
#include "cisdex/error.hpp"
#include "schema/text.hpp"

namespace cisdex {

const std::vector<ModelKind>& model_kinds() {
  static const std::vector<ModelKind> kinds = {
      impact_kind(),
      circuit_kind(),
      deltasvm_kind(),
      kmerforest_kind(),
  };
  return kinds;
}

const ModelKind& model_kind(std::string_view name) {
  std::vector<std::string> names;
  for (const ModelKind& kind : model_kinds()) {
    if (kind.name == lower(name)) return kind;
    names.push_back(kind.name);
  }
  throw UsageError(fmt::format("no kind of model {}; {}", quote(name), suggest(name, names)));
}

}  // namespace cisdex
