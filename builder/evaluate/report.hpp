#pragma once

#include <string>

#include "builder/evaluate/evaluation.hpp"

namespace cisdex {

/// One HTML page that needs no script and no other file. Long tables are cut, and say so.
std::string html_report(const Evaluation& evaluation);

}  // namespace cisdex
