#include "studio/preview/pages.hpp"

#include <algorithm>

namespace anima::studio {

std::optional<std::string> studio_page(std::string_view path) {
  const auto files = detail::web_files();
  const auto file = std::ranges::find(files, path, &detail::EmbeddedFile::path);
  if (file == files.end()) return std::nullopt;
  std::string page{file->bytes};
  if (path != "index.html") return page;
  constexpr std::string_view start = R"(<script defer src="gallery/start.js"></script>)";
  return page.replace(page.find(start), start.size(), *studio_page("studio/panels.html"));
}

}  // namespace anima::studio
