#pragma once

#include <string>
#include <utility>

#include "builder/models/kmer_table/kmer_table.hpp"

namespace cisdex {

/// A model that is nothing but a k-mer table.
class KmerModel : public Model {
 public:
  KmerModel(KmerTable table, std::string meaning) : table_(std::move(table)) {
    traits_.meaning = std::move(meaning);
    traits_.flank = table_.flank();
    traits_.uses_context = table_.conserved();
  }

  const KmerTable& table() const { return table_; }
  const ModelTraits& traits() const override { return traits_; }

  void score_snvs(const Stretch& stretch, Interval range, SnvScores& scores) const override {
    table_.score_snvs(stretch, range, scores.values);
    scores.motifs.clear();
  }
  VariantScore score(const Stretch& stretch, const Variant& variant) const override {
    return {table_.score(stretch, variant), {}};
  }
  std::vector<Contribution> kmers(const Stretch& stretch, const Variant& variant) const override {
    return table_.kmers(stretch, variant);
  }
  float classify(const Stretch& window) const override { return table_.mean_weight(window); }
  void save(ByteWriter& out) const override { table_.save(out); }

 private:
  KmerTable table_;
  ModelTraits traits_;
};

}  // namespace cisdex
