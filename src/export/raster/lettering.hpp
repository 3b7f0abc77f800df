#pragma once

// Sets the labels of a contact sheet in the font that is built into the program.

#include <anima/render/draw_list.hpp>

#include <map>
#include <memory>
#include <string_view>

struct stbtt_fontinfo;  // NOLINT(readability-identifier-naming): the library names it.

namespace anima::exports {

struct Label {
  /// On the baseline: where it starts, or with `centred` its middle.
  Vec2 at{};
  /// Pixels an em.
  float size = 12;
  Color color{};
  /// Text that is wider is set smaller, and then cut short.
  float max_width = 1e9f;
  bool centred = false;
};

/// Sets text as ordinary items of a draw list. It owns their outlines, so it must outlive the list.
class Lettering {
 public:
  Lettering();
  ~Lettering();

  /// Returns the width that the text took.
  float add(DrawList& list, std::string_view text, const Label& label);

 private:
  /// In ems, from the start of its baseline.
  struct Glyph {
    Outline outline;
    float advance = 0;
  };

  const Glyph& glyph(char32_t character);

  std::unique_ptr<stbtt_fontinfo> font_;
  std::map<char32_t, Glyph> glyphs_;
};

}  // namespace anima::exports
