#pragma once

#include <stdexcept>

namespace cisdex {

/// The base of everything the library throws. A lookup that finds nothing never throws.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Text or a file from the user is malformed, or does not fit the genome.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The system refused a read or a write.
class IoError : public Error {
 public:
  using Error::Error;
};

/// A store or model file is damaged.
class CorruptError : public Error {
 public:
  using Error::Error;
};

/// The caller asked for something contradictory or incomplete.
class UsageError : public Error {
 public:
  using Error::Error;
};

}  // namespace cisdex
