#include "asset/build/file_assets.hpp"

#include <type_traits>

#include "asset/diagnostics/limits.hpp"
#include "asset/font/text_plan.hpp"
#include "asset/io/side_files.hpp"
#include "asset/read/read_definitions.hpp"
#include "asset/read/read_document.hpp"
#include "library/schema/schema.hpp"

namespace anima::detail {
namespace {

/// False if the file is in a format that we cannot read.
bool read_format(const Field& field) {
  const std::optional<double> format = field.number();
  if (format.value_or(1) <= latest_format) return true;
  field.report().error(field.origin().place(),
                       "this file is in format " + spell_number(*format) +
                           ", and this version of Anima reads only up to format " +
                           std::to_string(latest_format),
                       "it needs a later Anima");
  return false;
}

/// The keys of the tables that belong inside an asset, such as "part".
std::vector<std::string_view> inner_tables() {
  std::vector<std::string_view> names;
  for (const schema::Key& asset : schema::file.keys) {
    if (asset.inner == nullptr) continue;
    for (const schema::Key& key : asset.inner->keys) {
      if (key.inner != nullptr) names.push_back(key.name);
    }
  }
  return names;
}

class AssetReader {
 public:
  explicit AssetReader(FileAssets& file)
      : file_(file),
        table_({&file.source, &file.document.root}, file.report, schema::file, "the file") {}

  /// False if it stopped before the end.
  bool read() {
    if (!read_format(table_["format"])) return false;
    read_blueprints("figure", read_figure);
    read_blueprints("family", read_family);
    for_each_kind([&]<class Def>(AssetKind<Def> kind) {
      if constexpr (!std::is_same_v<Def, FigureDef>) read_entries<Def>(kind.noun);
    });
    read_needs(table_["needs"]);
    const std::vector<std::string_view> inner = inner_tables();
    table_.explain(inner,
                   "its header names its owner too, as in [[figure.part]] or [[clip.track]]");
    table_.finish();
    return !stopped_;
  }

 private:
  void read_needs(const Field& field) {
    const std::optional<Field> written = field.table();
    if (!written) return;
    Table table(*written, schema::needs, "\"needs\"");
    for (const schema::Key& key : schema::needs.keys) {
      // Each key is a kind's noun in the plural.
      const std::string_view kind = key.name.substr(0, key.name.size() - 1);
      for (const Field& name : table[key.name].items()) {
        if (kind == kind_of<FontDef>.noun && !has_fonts()) {
          name.fault("needs " + std::string(fonts_were_left_out));
        } else {
          file_.needs.push_back({kind, name.as("a name").reference()});
        }
      }
    }
    table.finish();
  }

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
      Blueprint& blueprint = file_.blueprints.emplace_back(read_one(field));
      const std::uint64_t side_hash = file_.source.side_files().take_hash();
      for (Variant& variant : blueprint.variants) variant.fingerprint ^= side_hash;
      file_.cost.figures += blueprint.variants.size();
      file_.cost.parts += blueprint.parts.size();
    });
  }

  template <class Def>
  void read_entries(std::string_view key) {
    read_each(key, [&](const Field& field) {
      auto def = std::make_shared<Def>();
      read_asset(field, *def, file_.cost);
      const std::uint64_t side_hash = file_.source.side_files().take_hash();
      if (def->name.empty()) return;
      std::get<Entries<Def>>(file_.assets)
          .push_back(
              {std::move(def), field.origin(), fingerprint(*field.origin().node, side_hash)});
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

}  // namespace

SharedFile read_toml_file(SourceFile source) {
  auto file = std::make_shared<FileAssets>(std::move(source));
  file->cost.bytes = file->source.text().size();
  if (!read_document(file->source, file->document, file->report)) return file;
  file->cost.values = file->document.values;
  file->complete = AssetReader(*file).read();
  file->source.side_files().finish_reading();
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
  for_each_kind([&]<class Def>(AssetKind<Def> kind) {
    for (const auto& def : pack->contents.*kind.defs) {
      std::get<Entries<Def>>(file->assets).push_back({std::shared_ptr<const Def>(pack, def.get())});
    }
  });
  file->cost.figures = pack->contents.figures.size();
  file->complete = true;
  return file;
}

}  // namespace anima::detail
