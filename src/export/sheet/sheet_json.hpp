#pragma once

// The JSON beside each page of a sprite sheet, in Aseprite's hash form.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "export/sheet/sheet_files.hpp"

namespace anima::exports {

/// Of page `number`, counted from 0. `files` are those of every page.
[[nodiscard]] std::string page_json(const Sheet& sheet, std::span<const PageFiles> files,
                                    std::size_t number);

/// What a page's JSON says of the files that were written with it.
struct PageRecord {
  std::string image;
  int width = 0;
  int height = 0;
  /// The JSON file of every page; never empty.
  std::vector<std::string> pages;
};

/// Nothing, unless `page_json` wrote the text.
[[nodiscard]] std::optional<PageRecord> read_page_json(std::string_view text);

}  // namespace anima::exports
