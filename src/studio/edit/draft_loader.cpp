#include "studio/edit/draft_loader.hpp"

#include <utility>
#include <vector>

#include "asset/io/find_files.hpp"
#include "asset/link/link.hpp"
#include "asset/load/builtin.hpp"

namespace anima::studio {
namespace {

namespace fs = std::filesystem;

bool is_folder_with_no_toml(const fs::path& path) {
  std::error_code error;
  const fs::directory_iterator readable{path, error};
  detail::Report ignored;
  return !error && detail::find_files({&path, 1}, ignored).empty();
}

}  // namespace

DraftLoader::DraftLoader(const std::optional<fs::path>& path)
    : path_(path),
      files_(path ? std::vector{*path} : std::vector<fs::path>{}),
      nothing_(detail::link({}, {}, detail::builtin_bases(), nullptr)) {}

void DraftLoader::lay(const std::string& name, std::optional<std::string> text) {
  if (!text) {
    laid_.erase(name);
    files_.clear_override(name);
    return drafts_alone_.clear_override(name);
  }
  laid_.insert(name);
  if (path_) drafts_alone_.set_override(name, *text);
  files_.set_override(name, std::move(*text));
}

std::shared_ptr<const detail::Loaded> DraftLoader::load() {
  std::shared_ptr<const detail::Loaded> loaded = files_.load();
  if (loaded->ok || !path_ || !is_folder_with_no_toml(*path_)) return loaded;
  return laid_.empty() ? nothing_ : drafts_alone_.load();
}

}  // namespace anima::studio
