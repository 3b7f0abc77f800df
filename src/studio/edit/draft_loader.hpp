#pragma once

// Loads the studio's library with the texts of its drafts laid over the files. To a `Loader` a
// folder with no TOML is an error, but here it is where a designer starts.

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "asset/load/loader.hpp"

namespace anima::studio {

class DraftLoader {
 public:
  /// With no path it loads only what is laid on it.
  explicit DraftLoader(const std::optional<std::filesystem::path>& path);

  /// With no text, the file is read from the disk again.
  void lay(const std::string& name, std::optional<std::string> text);
  [[nodiscard]] std::shared_ptr<const detail::Loaded> load();

 private:
  std::optional<std::filesystem::path> path_;
  detail::Loader files_;
  detail::Loader drafts_alone_;
  std::set<std::string> laid_;
  std::shared_ptr<const detail::Loaded> nothing_;
};

}  // namespace anima::studio
