#include "asset/build/file_assets.hpp"

#include <array>

#include "asset/diagnostics/limits.hpp"
#include "asset/read/read_definitions.hpp"
#include "asset/read/read_document.hpp"

namespace anima::detail {
namespace {

/// False if the file is in a format that we cannot read.
bool read_format(const Field& field) {
  const std::optional<double> format = field.number({.low = 1, .whole = true});
  if (format.value_or(1) <= latest_format) return true;
  field.report().error(field.origin().place(),
                       "this file is in format " + spell_number(*format) +
                           ", and this version of Anima reads only up to format " +
                           std::to_string(latest_format),
                       "it needs a later Anima");
  return false;
}

class AssetReader {
 public:
  explicit AssetReader(FileAssets& file)
      : file_(file), table_({&file.source, &file.document.root}, file.report, "the file") {}

  /// False if it stopped before the end.
  bool read() {
    if (!read_format(table_["format"])) return false;
    read_blueprints("figure", read_figure);
    read_blueprints("family", read_family);
    read_entries("clip", file_.clips, read_clip);
    read_entries("voice", file_.voices, read_voice);
    read_entries("burst", file_.bursts,
                 [&](const Field& field) { return read_burst(field, file_.cost); });
    read_entries("haptic", file_.haptics, read_haptic);
    static constexpr std::array<std::string_view, 6> inner{"part", "member",  "track",
                                                           "cue",  "partial", "noise"};
    table_.explain(inner,
                   "its header names its owner too, as in [[figure.part]] or [[clip.track]]");
    table_.finish();
    return !stopped_;
  }

 private:
  template <class Read>
  void read_each(std::string_view key, const Read& read_one) {
    for (const Field& field : table_[key].tables()) {
      if (stopped_) return;
      read_one(field);
      if (const std::optional<std::string> excess = file_.cost.excess()) {
        file_.report.error(name_place(field.origin()), *excess);
        stopped_ = true;
      }
      stopped_ = stopped_ || file_.report.flooded();
    }
  }

  void read_blueprints(std::string_view key, Blueprint (*read_one)(const Field&)) {
    read_each(key, [&](const Field& field) {
      const Blueprint& blueprint = file_.blueprints.emplace_back(read_one(field));
      file_.cost.figures += blueprint.variants.size();
      file_.cost.parts += blueprint.parts.size();
    });
  }

  template <class Def, class Read>
  void read_entries(std::string_view key, std::vector<Entry<Def>>& entries, const Read& read_one) {
    read_each(key, [&](const Field& field) {
      auto def = std::make_shared<const Def>(read_one(field));
      if (def->name.empty()) return;
      entries.push_back({std::move(def), field.origin(), fingerprint(*field.origin().node)});
    });
  }

  FileAssets& file_;
  Table table_;
  bool stopped_ = false;
};

/// Definitions that keep alive the bytes which they borrow.
struct OpenPack {
  std::string bytes;
  Contents contents;
};

template <class Def>
std::vector<Entry<Def>> entries_of(const std::shared_ptr<OpenPack>& pack,
                                   const std::vector<std::shared_ptr<const Def>>& defs) {
  std::vector<Entry<Def>> entries;
  entries.reserve(defs.size());
  for (const auto& def : defs) entries.push_back({std::shared_ptr<const Def>(pack, def.get())});
  return entries;
}

}  // namespace

SharedFile read_toml_file(SourceFile source) {
  auto file = std::make_shared<FileAssets>(std::move(source));
  file->cost.bytes = file->source.text().size();
  if (!read_document(file->source, file->document, file->report)) return file;
  file->cost.values = file->document.values;
  file->complete = AssetReader(*file).read();
  return file;
}

SharedFile read_pack_file(std::string name, std::string bytes) {
  auto file = std::make_shared<FileAssets>(SourceFile(std::move(name), {}));
  file->is_pack = true;
  const auto pack = std::make_shared<OpenPack>(OpenPack{std::move(bytes), {}});
  Result<Contents> contents = read_pack(std::as_bytes(std::span(pack->bytes)));
  if (!contents) {
    file->report.file_error(file->source.name(), contents.error().message());
    return file;
  }
  pack->contents = *std::move(contents);
  file->packed_figures = entries_of(pack, pack->contents.figures);
  file->clips = entries_of(pack, pack->contents.clips);
  file->voices = entries_of(pack, pack->contents.voices);
  file->bursts = entries_of(pack, pack->contents.bursts);
  file->haptics = entries_of(pack, pack->contents.haptics);
  file->cost.figures = file->packed_figures.size();
  file->complete = true;
  return file;
}

}  // namespace anima::detail
