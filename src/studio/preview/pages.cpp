#include "studio/preview/pages.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "asset/diagnostics/limits.hpp"
#include "asset/io/whole_file.hpp"

namespace anima::studio {

std::optional<std::string> studio_page(std::string_view path) {
  if (path == "index.html") path = "studio/index.html";
  constexpr std::string_view editor = "codemirror/";
  const bool of_editor = path.starts_with(editor);
  if (of_editor) path.remove_prefix(editor.size());
  const auto files = of_editor ? detail::codemirror_files() : detail::web_files();
  const auto file = std::ranges::find(files, path, &detail::EmbeddedFile::path);
  if (file == files.end()) return std::nullopt;
  if (const char* folder = std::getenv("ANIMA_PAGES"); folder != nullptr && !of_editor) {
    const auto fresh =
        detail::read_whole_file(std::filesystem::path(folder) / file->path, detail::max_file_bytes);
    if (fresh) return *fresh;
  }
  return std::string(file->bytes);
}

}  // namespace anima::studio
