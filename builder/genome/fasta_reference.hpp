#pragma once

#include <memory>
#include <string>

#include "builder/genome/reference.hpp"

namespace cisdex {

/// Opens a plain, gzipped or bgzipped FASTA file. With a samtools index beside it, it is read in
/// place; otherwise it is unpacked once into a temporary file, at a byte per base. Nothing is
/// written beside it. An empty `assembly` is inferred. Throws InputError or IoError.
std::shared_ptr<const Reference> open_fasta(const std::string& path,
                                            const std::string& assembly = {});

}  // namespace cisdex
