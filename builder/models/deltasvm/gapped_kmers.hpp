#pragma once

#include <span>
#include <vector>

#include "builder/models/kmer_table/kmers.hpp"

namespace cisdex {

/// The features of a gapped k-mer SVM: every way to read `informative` of a word's `length` bases.
///
/// Two words share C(matching bases, informative) features. That depends only on where they differ,
/// so the Walsh-Hadamard transform diagonalises it, and in that basis a word's features are a row
/// of the transform times amplitudes(). One transform thus folds all feature weights into a weight
/// per word, after which a window costs one read per word and not one per gapped k-mer.
class GappedKmers {
 public:
  static constexpr int kMaxLength = 10;

  GappedKmers(int length, int informative);

  /// The features that one word has.
  int per_word() const;
  /// One per word. They are scaled for a sequence and its reverse complement together.
  const std::vector<float>& amplitudes() const { return amplitudes_; }

  /// Turns feature weights, as unfold() gives them, into the weight of each word.
  void fold(std::span<float> values) const;
  /// Turns counts of words into those of features, with both strands merged.
  void unfold(std::span<float> values) const;

  /// The size of a sequence's feature vector, counting features that fit even where their gaps lie
  /// on N or past an end. A sequence of over 2,048 bases is measured in pieces.
  double norm(std::span<const Base> bases) const;

 private:
  int length_;
  int informative_;
  std::vector<float> amplitudes_;
};

}  // namespace cisdex
