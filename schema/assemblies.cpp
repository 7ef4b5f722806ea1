#include "schema/assemblies.hpp"

#include <array>

#include "schema/text.hpp"

namespace cisdex {
namespace {

struct Chromosome {
  std::string_view name;
  int grch37_version;  // of its accession; GRCh38 has the next one
  Position grch37_length;
  Position grch38_length;
};

constexpr std::array<Chromosome, 24> kChromosomes = {{
    {"1", 10, 249250621, 248956422},  {"2", 11, 243199373, 242193529},
    {"3", 11, 198022430, 198295559},  {"4", 11, 191154276, 190214555},
    {"5", 9, 180915260, 181538259},   {"6", 11, 171115067, 170805979},
    {"7", 13, 159138663, 159345973},  {"8", 10, 146364022, 145138636},
    {"9", 11, 141213431, 138394717},  {"10", 10, 135534747, 133797422},
    {"11", 9, 135006516, 135086622},  {"12", 11, 133851895, 133275309},
    {"13", 10, 115169878, 114364328}, {"14", 8, 107349540, 107043718},
    {"15", 9, 102531392, 101991189},  {"16", 9, 90354753, 90338345},
    {"17", 10, 81195210, 83257441},   {"18", 9, 78077248, 80373285},
    {"19", 9, 59128983, 58617616},    {"20", 10, 63025520, 64444167},
    {"21", 8, 48129895, 46709983},    {"22", 10, 51304566, 50818468},
    {"x", 10, 155270560, 156040895},  {"y", 9, 59373566, 57227415},
}};

}  // namespace

std::optional<Accession> human_accession(std::string_view name) {
  if (!name.starts_with("nc_")) return std::nullopt;
  name.remove_prefix(3);
  const auto number = parse_integer(take_until(name, '.'));
  if (number == 12920) return Accession{"m", {}};
  if (!number || *number < 1 || *number > std::ssize(kChromosomes)) return std::nullopt;
  const Chromosome& chromosome = kChromosomes.at(*number - 1);
  Accession accession{std::string(chromosome.name), {}};
  if (const auto version = parse_integer(name)) {
    accession.assembly = *version == chromosome.grch37_version       ? "GRCh37"
                         : *version == chromosome.grch37_version + 1 ? "GRCh38"
                                                                     : "another assembly";
  }
  return accession;
}

std::string_view assembly_with(std::string_view chromosome, Position length) {
  for (const Chromosome& known : kChromosomes) {
    if (known.grch37_length == length && known.name == chromosome) return "GRCh37";
    if (known.grch38_length == length && known.name == chromosome) return "GRCh38";
  }
  return {};
}

std::string standard_assembly_name(std::string name) {
  const std::string key = lower(name);
  if (key == "grch37" || key == "hg19" || key == "b37" || key == "hs37d5") return "GRCh37";
  if (key == "grch38" || key == "hg38" || key == "b38") return "GRCh38";
  return name;
}

}  // namespace cisdex
