#pragma once

#include "builder/models/kmer_table/kmer_table.hpp"
#include "builder/training/windows.hpp"

namespace cisdex {

struct SvmOptions {
  int length = 10;      ///< Of a word; at most GappedKmers::kMaxLength.
  int informative = 6;  ///< Its bases that a feature reads. All of them gives kmer-SVM.
  double cost = 0.5;    ///< Of the loss, against half the squared norm of the weights.
};

/// Trains a linear SVM with squared hinge loss on gapped k-mer counts, with strands merged and each
/// window scaled to unit length. A word's weight is the decision value that it would add as a
/// sequence of its own. Nothing is random, and the thread count does not change the result.
KmerTable train_svm(const Windows& windows, const SvmOptions& options, Reporter& reporter);

}  // namespace cisdex
