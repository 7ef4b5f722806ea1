#include "builder/models/trained_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "schema/checksum.hpp"
#include "schema/file.hpp"

namespace cisdex {
namespace {

constexpr std::string_view kMagic = "cisdex model\n";

}  // namespace

TrainedModel TrainedModel::train(const ModelKind& kind, Training training) {
  if (kind.lacks_motifs(training)) {
    throw UsageError(fmt::format("{} needs motifs: give --motifs FILE", kind.name));
  }
  Parameters own = {{"seed", std::to_string(training.seed)}};
  for (const ModelOption& option : kind.options) {
    const auto given = training.parameters.find(option.name);
    own[option.name] = given == training.parameters.end() ? option.default_value : given->second;
  }
  training.parameters = std::move(own);
  training.windows = [&training, source = std::move(training.windows)](int negatives) {
    Windows windows = source(negatives);
    const auto open = std::ranges::count(windows, true, &Window::open);
    training.parameters["open_windows"] = std::to_string(open);
    training.parameters["closed_windows"] = std::to_string(std::ssize(windows) - open);
    return windows;
  };
  std::shared_ptr<const Model> model = kind.train(training);
  std::erase_if(training.parameters, [](const auto& entry) { return entry.second.empty(); });
  return {kind.name, kind.name, std::move(training.parameters), std::move(model)};
}

std::string TrainedModel::encode() const {
  std::string bytes;
  ByteWriter out(bytes);
  out.raw(kMagic);
  out.fixed(kModelFormat);
  out.text(kind);
  out.varint(parameters.size());
  for (const auto& [key, value] : parameters) {
    out.text(key);
    out.text(value);
  }
  model->save(out);
  out.fixed(checksum(bytes));
  return bytes;
}

TrainedModel TrainedModel::decode(std::string_view bytes, const std::string& source) {
  if (!bytes.starts_with(kMagic)) {
    throw InputError(source + ": is not a cisdex model file, or its start is damaged");
  }
  try {
    const std::string_view body = bytes.substr(0, bytes.size() - sizeof(std::uint64_t));
    ByteReader in(body);
    in.raw(kMagic.size());
    const auto format = in.fixed<std::uint32_t>();
    if (checksum(body) != ByteReader(bytes.substr(body.size())).fixed<std::uint64_t>()) {
      throw CorruptError("its checksum does not match");
    }
    if (format > kModelFormat) {
      throw InputError(
          fmt::format("{}: has model format {}, but this cisdex reads up to {}; upgrade it", source,
                      format, kModelFormat));
    }
    TrainedModel trained;
    trained.name = trained.kind = in.text();
    for (std::size_t count = in.count(); count > 0; --count) {
      const std::string key(in.text());
      trained.parameters[key] = in.text();
    }
    trained.model = model_kind(trained.kind).load(in);
    ByteReader::require(in.empty());
    return trained;
  } catch (const CorruptError& error) {
    throw CorruptError(fmt::format("{}: the model is damaged: {}", source, error.what()));
  }
}

TrainedModel TrainedModel::read(const std::string& path) {
  const File file = File::open(path);
  // Look at the start first, so that a genome given by mistake is not read whole.
  std::string start(kMagic.size(), '\0');
  start.resize(file.read_at(0, start));
  TrainedModel trained = decode(start == kMagic ? file.read_all() : start, path);
  trained.name = std::filesystem::path(path).stem();
  return trained;
}

}  // namespace cisdex
