#pragma once

// Prepares TOML for toml++, around two of its faults; toml_parser.cpp is the only caller.
//
// For each header and dotted key, toml++ searches a list of all that it has made, so a long file
// takes quadratic time. It is given such a file a section at a time.
//
// Its test for white space is undefined for many letters, such as é and ж, when it meets one in a
// bare key or in a slip. It is given stand-ins for those.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace anima::detail {

/// A text up to this size is parsed whole, which is quicker, and too short for the search to tell.
inline constexpr std::size_t most_whole_bytes = 32'768;

/// Whole lines that are a TOML document by themselves.
struct Section {
  std::string_view text;
  std::uint32_t lines_before = 0;
  /// With no header, its keys belong to the table of the section before it.
  bool has_header = false;
};

/// Cuts before each header, and between the statements of a very long table. The first section has
/// no header, and may be empty.
[[nodiscard]] std::vector<Section> split_into_sections(std::string_view text);

/// Swaps each character that toml++ cannot classify for one that it takes for a letter, from a
/// plane that Unicode leaves unassigned. Lines and columns stay as they are.
[[nodiscard]] std::string with_stand_ins(std::string_view text);
[[nodiscard]] std::string without_stand_ins(std::string_view text);

}  // namespace anima::detail
