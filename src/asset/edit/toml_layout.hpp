#pragma once

// Where in a file's text something new goes, and what goes with something that is taken out, so
// that the file keeps its author's layout. `TomlText` makes the splices that these work out.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "asset/edit/toml_path.hpp"
#include "asset/edit/toml_value.hpp"

namespace anima::detail {

/// Puts `text` in the place of `span`. Its line breaks become those of the file.
struct Splice {
  Span span{};
  std::string text{};
};

/// An element of a list in brackets, with the comments that go where it goes.
struct ListElement {
  std::string toml;
  /// Whole lines.
  std::string comments_above{};
  std::string comment_after{};
};

/// Back over the comment lines that stand directly above `offset`.
[[nodiscard]] std::uint32_t start_of_comments(const SourceFile& file, std::uint32_t offset);

/// A table that has a header and those under it, with their comments and no last line break.
[[nodiscard]] std::string section_text(Origin table);
[[nodiscard]] ListElement element_text(Origin element);

/// Adds an entry to the table at the end of `trail`, among its keys in the format's order.
[[nodiscard]] Splice key_insertion(const Trail& trail, const TomlValue& entry);
/// Into a list of tables that have headers, or beside a lone one.
[[nodiscard]] Splice section_insertion(Origin list, std::size_t index, const std::string& text);
/// Into a list in brackets, or beside a lone value. `enclosed` is that of its trail.
[[nodiscard]] Splice element_insertion(Origin list, bool enclosed, std::size_t index,
                                       const ListElement& element);

/// Takes out the lines of a key that is not enclosed, or of a table and all that is under it.
void add_line_removals(Origin value, std::vector<Splice>& splices);
/// Takes an element out of its brackets, or an entry out of its braces.
[[nodiscard]] Splice item_removal(Origin item);

}  // namespace anima::detail
