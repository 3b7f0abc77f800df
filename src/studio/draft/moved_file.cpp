#include "studio/draft/moved_file.hpp"

#include <algorithm>
#include <set>

#include "asset/edit/parsed_toml.hpp"
#include "studio/draft/changes.hpp"
#include "studio/draft/counterpart.hpp"

namespace anima::studio {

using detail::Origin;
using detail::SourceFile;

const SourceFile* file_with_base(const Draft& draft, std::span<const SourceFile* const> files) {
  const auto holds = [&](const SourceFile* file) { return file->text() == draft.base; };
  return std::ranges::count_if(files, holds) == 1 ? *std::ranges::find_if(files, holds) : nullptr;
}

const SourceFile* file_with_assets(const Draft& draft, std::span<const SourceFile* const> files) {
  const detail::ParsedToml base{draft.base};
  const detail::ParsedToml edited{draft.text};
  std::set<std::pair<std::string_view, std::string_view>> kinds_and_names;
  for (const Change& change : changes_between(base.root(), edited.root())) {
    const auto named = [](Origin step) { return !name_of(step).empty(); };
    const auto asset = std::ranges::find_if(change.path, named);
    if (asset == change.path.end() || change.path.size() < 2) return nullptr;
    kinds_and_names.emplace(change.path[1].node->key(), name_of(*asset));
  }
  if (kinds_and_names.empty()) return nullptr;

  for (const SourceFile* file : files) {
    if (file->text().find(kinds_and_names.begin()->second) == std::string::npos) continue;
    const detail::ParsedToml parsed{file->text()};
    const auto defined = [&](const auto& asset) {
      return std::ranges::count(parsed.root()[asset.first].list(), asset.second, name_of) > 0;
    };
    if (std::ranges::all_of(kinds_and_names, defined)) return file;
  }
  return nullptr;
}

}  // namespace anima::studio
