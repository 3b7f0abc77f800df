#pragma once

// The texts that a game has set on an animator's parts, each laid out as one outline in room that
// was set aside when the animator was made.

#include <anima/figure/figure.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "core/spans.hpp"
#include "figure/model/figure_def.hpp"
#include "shape/text/glyph_run.hpp"

namespace anima::detail {

#ifndef ANIMA_WITHOUT_TEXT

/// Each call takes the definition that it was made for.
class TextOverrides {
 public:
  TextOverrides() = default;
  explicit TextOverrides(const FigureDef& figure);

  /// With no text the part has its own again. False if it is not a part whose text can be set.
  bool set(const FigureDef& figure, int part, std::optional<std::string_view> text);
  /// Null unless the part's text is set.
  [[nodiscard]] const Outline* outline_of(int part) const {
    const std::size_t index = slot_of(part);
    if (index == slots_.size() || !slots_[index].is_set) return nullptr;
    return &slots_[index].glyphs.outline();
  }
  /// Takes over the texts of an earlier version of the figure, wherever the part's name survives.
  void carry_on(const TextOverrides& old, const FigureDef& was, Figure now);

 private:
  struct Slot {
    [[nodiscard]] std::string_view text() const { return {bytes.data(), size}; }

    int part = 0;
    bool is_set = false;
    /// Room for the longest text, of which `size` bytes are used.
    std::vector<char> bytes;
    std::size_t size = 0;
    GlyphRun glyphs;
  };

  /// The number of slots if the part has none.
  [[nodiscard]] std::size_t slot_of(int part) const {
    const auto found = spans::lower_bound(slots_, part, {}, &Slot::part);
    const bool has = found != slots_.end() && found->part == part;
    return has ? static_cast<std::size_t>(found - slots_.begin()) : slots_.size();
  }

  /// One for each of the figure's `texts`.
  std::vector<Slot> slots_;
};

#else

struct TextOverrides {
  TextOverrides() = default;
  explicit TextOverrides(const FigureDef& /*figure*/) {}
  [[nodiscard]] static const Outline* outline_of(int /*part*/) { return nullptr; }
  static void carry_on(const TextOverrides& /*old*/, const FigureDef& /*was*/, Figure /*now*/) {}
};

#endif

}  // namespace anima::detail
