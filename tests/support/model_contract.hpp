#pragma once

#include "builder/models/trained_model.hpp"

namespace cisdex::test {

/// Checks what every model promises, on seeded random sequence with runs of N and on `extra`
/// letters that the model reacts to: score_snvs equals score and ignores where the range starts,
/// both strands agree for SNVs and indels, and a saved model gives the same scores.
void check_model_contract(const TrainedModel& trained, const std::string& extra = {});

}  // namespace cisdex::test
