#include <anima/asset/load.hpp>

#include "asset/load/builtin.hpp"
#include "asset/load/loader.hpp"

namespace anima {
namespace {

Result<Library> to_library(const detail::Loaded& loaded, const LoadOptions& options) {
  if (!loaded.ok) return Error(detail::format(loaded.diagnostics));
  if (options.warnings != nullptr) *options.warnings = detail::format(loaded.diagnostics);
  Library library;
  detail::LibraryAccess::assign(library, loaded.listed, loaded.fallback());
  return library;
}

}  // namespace

Result<Library> load_library(const std::filesystem::path& path, const LoadOptions& options) {
  return load_libraries({path}, options);
}

Result<Library> load_libraries(const std::vector<std::filesystem::path>& paths,
                               const LoadOptions& options) {
  const std::shared_ptr<const detail::Loaded> loaded = detail::Loader(paths).load();
  return to_library(*loaded, options);
}

Result<Library> parse_library(std::string_view toml, const LoadOptions& options) {
  detail::Loader loader;
  loader.set_override("<text>", std::string(toml));
  return to_library(*loader.load(), options);
}

Library builtin_library() {
  Library library;
  detail::LibraryAccess::assign(library, detail::builtin_assets()->listed);
  return library;
}

}  // namespace anima
