#pragma once

#include <anima/core/result.hpp>

#include <filesystem>
#include <vector>

#include "export/sheet/sheet.hpp"

namespace anima::exports {

struct PageFiles {
  std::filesystem::path image;
  std::filesystem::path json;
};

/// Whether it is a Playdate image table, whose PNG has the size of a cell in its name.
[[nodiscard]] inline bool is_image_table(const Canvas& canvas, const SheetOptions& options) {
  return canvas.one_bit && options.grid;
}

/// For `hero.png`: that and `hero.json`, then `hero-page2.png` and `hero-page2.json`, and so on.
[[nodiscard]] std::vector<PageFiles> page_files(const Sheet& sheet,
                                                const std::filesystem::path& output);

/// A page's two files replace earlier ones together or not at all. Its JSON is Aseprite's.
Result<void> write_sheet(const Sheet& sheet, const std::filesystem::path& output, int threads,
                         const Progress& progress);

}  // namespace anima::exports
