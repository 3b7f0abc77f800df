#include "studio/edit/operations.hpp"

#include <algorithm>
#include <cmath>

#include "asset/edit/library_edits.hpp"
#include "asset/link/catalog.hpp"
#include "asset/load/builtin.hpp"
#include "core/text.hpp"
#include "export/output/markup.hpp"
#include "studio/preview/excerpt.hpp"

namespace anima::studio {
namespace {

using detail::LibraryText;
using detail::TomlPath;
using detail::TomlStep;
using detail::TomlText;
using detail::TomlValue;

TomlPath path_of(const Json& steps) {
  TomlPath path;
  for (const Json& step : steps.get_ref<const Json::array_t&>()) {
    if (step.is_string()) {
      path.emplace_back(step.get<std::string>());
    } else if (step.is_number()) {
      path.emplace_back(step.get<int>());
    } else if (step.contains("name")) {
      path.push_back(TomlStep::named(step.at("name")));
    } else {
      path.emplace_back(step.at("at").get<int>(), step.at("of").get<int>());
    }
  }
  return path;
}

TomlValue value_of(const Json& json) {
  if (json.is_string()) return detail::text_value(json.get<std::string>());
  if (json.is_boolean()) return {.toml = json.dump()};
  if (!json.is_structured()) {
    // Past this, digits alone are not TOML. The loader then says what the key's range is.
    const auto number = json.get<double>();
    return {.toml = std::abs(number) < 1e15 ? exports::decimal(number, 6) : Json(number).dump()};
  }
  TomlValue value{.kind = json.is_array() ? TomlValue::Kind::list : TomlValue::Kind::table};
  for (const auto& item : json.items()) {
    value.items.push_back(value_of(item.value()));
    if (json.is_object()) value.items.back().key = item.key();
  }
  return value;
}

std::string file_for(const LibraryText& library, const LibraryRoot& root, const std::string& name) {
  for (int attempt = 1;; ++attempt) {
    std::string file = root.name_for_new(attempt > 1 ? name + '_' + std::to_string(attempt) : name);
    if (!root.is_folder() || (!library.contains(file) && root.is_new_name(file))) return file;
  }
}

class Operation {
 public:
  Operation(const Json& json, LibraryText& library, const detail::Loaded& loaded,
            const LibraryRoot& root)
      : json_(json), library_(library), loaded_(loaded), root_(root) {}

  Result<void> apply() {
    const std::string op = word("op");
    const std::string file = json_.value("file", "");
    if (!file.empty() && !library_.contains(file)) {
      return Error(file + " is not a file of this library; copy what is built in to change it");
    }
    if (op == "create" || op == "copy") {
      const Result<std::string> toml = op == "copy" ? copied_toml() : new_toml();
      if (!toml) return toml.error();
      const std::string home = file.empty() ? file_for(library_, root_, word("name")) : file;
      return detail::adopt(library_, home, *toml, word("kind"), word("name"));
    }
    const auto text = library_.find(file);
    if (text == library_.end()) return Error("an operation needs a file");
    return edit(op, file, text->second, path_of(json_.at("path")));
  }

 private:
  [[nodiscard]] std::string word(const char* key) const { return json_.at(key); }

  Result<void> edit(const std::string& op, const std::string& file, TomlText& text,
                    const TomlPath& path) {
    if (op == "set") return text.set(path, value_of(json_.at("value")));
    if (op == "unset") return text.erase({path});
    if (op == "insert") {
      const std::size_t index = json_.value("index", std::string::npos);
      return text.insert(path, value_of(json_.at("value")), index);
    }
    if (op == "move") return text.move(path, json_.at("index").get<std::size_t>());
    if (op == "rename") return detail::rename(library_, file, path, word("name"));
    if (op == "delete") return detail::remove(library_, file, path);
    if (op == "duplicate") return detail::duplicate(library_, file, path, json_.value("name", ""));
    return Error("there is no operation called " + detail::in_quotes(op));
  }

  [[nodiscard]] Result<std::string> new_toml() const {
    TomlValue table = value_of(json_.at("value"));
    if (table.kind != TomlValue::Kind::table) return Error("an asset is a table");
    table.items.insert(table.items.begin(), detail::text_value(word("name")))->key = "name";
    return detail::section_toml(detail::toml_key(word("kind")), table);
  }

  /// A figure comes with what it needs, so that the copy can be changed by itself.
  [[nodiscard]] Result<std::string> copied_toml() const {
    const detail::Loaded& from =
        json_.value("builtin", false) ? *detail::builtin_assets() : loaded_;
    const detail::Origin origin = origin_of(from, word("kind"), word("from"));
    if (!origin) {
      return Error("there is no " + word("kind") + " called " + detail::in_quotes(word("from")));
    }
    if (word("kind") == "figure") {
      return excerpt(from.sources,
                     *from.sources.catalog()->find<detail::FigureDef>(word("from"))->def);
    }
    return detail::section_text(origin);
  }

  const Json& json_;
  LibraryText& library_;
  const detail::Loaded& loaded_;
  const LibraryRoot& root_;
};

}  // namespace

Result<void> apply_operations(const Json& operations, LibraryText& library,
                              const detail::Loaded& loaded, const LibraryRoot& root) {
  for (const Json& operation : operations.get_ref<const Json::array_t&>()) {
    if (Result<void> done = Operation{operation, library, loaded, root}.apply(); !done) return done;
  }
  return {};
}

Result<void> add_figure(LibraryText& library, const LibraryRoot& root, std::string toml,
                        const std::string& name) {
  return detail::adopt(library, file_for(library, root, name), std::move(toml), "figure", name);
}

detail::Origin origin_of(const detail::Loaded& loaded, std::string_view kind,
                         std::string_view name) {
  detail::Origin origin;
  detail::for_each_kind([&]<class Def>(detail::AssetKind<Def> each) {
    const auto* listing = kind == each.noun ? loaded.sources.catalog()->find<Def>(name) : nullptr;
    if (listing != nullptr) origin = listing->origin;
  });
  return origin;
}

}  // namespace anima::studio
