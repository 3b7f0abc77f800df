#pragma once

// A font file, opened. FreeType reads its outlines and HarfBuzz shapes with it; no other file
// includes either. Lengths are in ems, with y down from the baseline.

#include <anima/core/result.hpp>
#include <anima/shape/outline.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "asset/io/side_files.hpp"

namespace anima::detail {

/// A writing system, as the four letters of ISO 15924.
struct Script {
  /// Spaces, digits, punctuation and accents have none, and take that of their neighbours.
  [[nodiscard]] static std::optional<Script> of(char32_t character);

  [[nodiscard]] bool runs_right_to_left() const;
  /// Chinese and Korean are set on a fixed pitch, and have thousands of characters.
  [[nodiscard]] bool kerns() const;

  friend bool operator==(Script, Script) = default;

  /// Latin.
  std::uint32_t tag = 0x4c61'746e;
};

/// Whether it is a digit, in any script.
[[nodiscard]] bool is_numeral(char32_t character);
/// Whether it is an accent or the like, which sits on the character before it.
[[nodiscard]] bool is_mark(char32_t character);
/// The one character that is `base` with that accent, if there is one.
[[nodiscard]] std::optional<char32_t> composed(char32_t base, char32_t mark);

/// Which of a font's substitutions apply.
enum class Ligatures : std::uint8_t {
  usual,
  /// Only those that the script cannot do without, for letters that are set apart.
  required,
  /// One glyph for each character, as text that a game sets has.
  none,
};

/// A stretch of a text, in bytes, that has one script and one direction.
struct TextRun {
  std::size_t begin = 0;
  std::size_t end = 0;
  Script script{};
  bool right_to_left = false;
};

struct ShapedGlyph {
  /// The font's own number for it; 0 if the font lacks the character.
  std::uint32_t id = 0;
  /// The first byte in the text of the characters that it stands for.
  std::size_t cluster = 0;
  float advance = 0;
  Vec2 offset{};
};

/// Any thread may use it.
class Face {
 public:
  /// Files with the same bytes share one face while it lives.
  [[nodiscard]] static Result<std::shared_ptr<const Face>> open(const SideFile& file);
  /// "tuffy" or "tuffy_bold"; null for any other name.
  [[nodiscard]] static std::shared_ptr<const Face> builtin(std::string_view name);

  struct Libraries;
  explicit Face(std::unique_ptr<Libraries> libraries);
  Face(const Face&) = delete;
  Face& operator=(const Face&) = delete;
  ~Face();

  [[nodiscard]] float ascent() const;
  [[nodiscard]] float descent() const;
  /// 0 if it has none.
  [[nodiscard]] std::uint32_t glyph_of(char32_t character) const;
  [[nodiscard]] float advance(std::uint32_t glyph) const;
  /// Wound clockwise, and alive as long as the face. Null if the file's data for it is damaged.
  [[nodiscard]] const Outline* outline(std::uint32_t glyph) const;

  /// Appends the glyphs of a run of `text`, which is UTF-8, from left to right.
  void shape(std::string_view text, const TextRun& run, Ligatures ligatures,
             std::vector<ShapedGlyph>& glyphs) const;

 private:
  std::unique_ptr<Libraries> libraries_;
};

}  // namespace anima::detail
