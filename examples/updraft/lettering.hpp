#pragma once

#include <array>
#include <filesystem>
#include <string_view>

#include "look.hpp"

namespace updraft {

struct Label {
  /// On the baseline.
  Vec2 at{};
  float size = 18;
  Color color = paper;
  /// How much of the text lies to the left of `at`: a half centres it.
  float anchor = 0.5f;
};

/// Anima draws no text, but a font's letters are outlines like any other. These are ASCII's.
class Lettering {
 public:
  [[nodiscard]] static Result<Lettering> load(const std::filesystem::path& font);

  [[nodiscard]] float width(std::string_view text, float size) const;
  void add(DrawList& list, std::string_view text, const Label& label) const;
  /// Breaks the text at spaces into lines no wider than `measure`.
  void add_lines(DrawList& list, std::string_view text, Label label, float measure) const;

 private:
  /// In the font's own units, where y runs up.
  struct Glyph {
    Outline outline;
    float advance = 0;
  };

  [[nodiscard]] const Glyph& glyph(char letter) const;

  std::array<Glyph, 128> glyphs_;
  float ems_a_unit_ = 0;
};

}  // namespace updraft
