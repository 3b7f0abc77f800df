#pragma once

// The last step of a sprite sheet: names its files and puts them on disk. The user names only one
// of them, so any other is replaced or removed only if an earlier sheet wrote it.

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

/// Refuses, before anything is drawn, a first page that `write_sheet` would refuse.
Result<void> check_sheet_files(const Sheet& sheet, const std::filesystem::path& output);

/// All its pages take the place of all those of an earlier sheet, or nothing changes.
Result<void> write_sheet(const Sheet& sheet, const std::filesystem::path& output, int threads,
                         const Progress& progress);

}  // namespace anima::exports
