#include "asset/font/shaping.hpp"

#include <algorithm>
#include <span>

namespace anima::detail {
namespace {

/// One character of a paragraph, with the run that it belongs in.
struct Letter {
  TextRun run;
  char32_t character = 0;
  /// As in Unicode's bidirectional algorithm: odd from right to left, and higher when nested.
  int level = -1;
};

/// Gives each letter its own script, or else that of the nearest before it, or else after it.
/// Returns the paragraph's level, which its first letter with a script decides.
int assign_scripts(std::span<Letter> letters) {
  const auto has_script = [](const Letter& letter) {
    return !is_numeral(letter.character) && Script::of(letter.character);
  };
  const auto first = std::ranges::find_if(letters, has_script);
  Script script = first != letters.end() ? *Script::of(first->character) : Script{};
  const int base = script.runs_right_to_left() ? 1 : 0;
  for (Letter& letter : letters) {
    letter.run.script = script = Script::of(letter.character).value_or(script);
    const bool backward = script.runs_right_to_left();
    if (is_numeral(letter.character)) {
      letter.level = backward || base == 1 ? 2 : 0;
    } else if (Script::of(letter.character)) {
      letter.level = backward ? 1 : 2 * base;
    } else if (is_mark(letter.character) && &letter != letters.data()) {
      letter.level = (&letter - 1)->level;
    }
  }
  return base;
}

/// Spaces and punctuation go the way of their two neighbours if those agree, and otherwise the
/// paragraph's. One sign between two digits is part of the number.
void assign_neutral_levels(std::span<Letter> letters, int base) {
  const auto leans_backward = [&](std::size_t at) {
    return at < letters.size() ? letters[at].run.script.runs_right_to_left() : base == 1;
  };
  const auto is_digit_at = [&](std::size_t at) {
    return at < letters.size() && is_numeral(letters[at].character);
  };
  for (std::size_t begin = 0, end = 0; begin < letters.size(); begin = end + 1) {
    for (end = begin; end < letters.size() && letters[end].level < 0;) ++end;
    if (end == begin) continue;
    // Before the first letter the index wraps round, and so lies outside too.
    const std::size_t before = begin - 1;
    int level = base;
    if (end == begin + 1 && !is_blank(letters[begin].character) && is_digit_at(before) &&
        is_digit_at(end)) {
      level = letters[end].level;
    } else if (leans_backward(before) == leans_backward(end)) {
      level = leans_backward(end) ? 1 : 2 * base;
    }
    for (std::size_t at = begin; at < end; ++at) letters[at].level = level;
  }
}

std::vector<Letter> letters_of(std::string_view paragraph) {
  std::vector<Letter> letters;
  for (std::size_t at = 0; at < paragraph.size();) {
    Letter& letter = letters.emplace_back();
    letter.run.begin = at;
    letter.character = next_character(paragraph, at);
    letter.run.end = at;
  }
  assign_neutral_levels(letters, assign_scripts(letters));
  for (Letter& letter : letters) letter.run.right_to_left = letter.level % 2 == 1;
  return letters;
}

/// Joins letters into runs, in the order in which they stand from left to right.
std::vector<Letter> runs_of(std::span<const Letter> letters) {
  std::vector<Letter> runs;
  for (const Letter& letter : letters) {
    if (!runs.empty() && runs.back().level == letter.level &&
        runs.back().run.script == letter.run.script) {
      runs.back().run.end = letter.run.end;
    } else {
      runs.push_back(letter);
    }
  }
  for (const int level : {2, 1}) {
    const auto nested = [&](const Letter& run) { return run.level >= level; };
    for (auto end = runs.begin(); end != runs.end();) {
      const auto begin = std::find_if(end, runs.end(), nested);
      end = std::find_if_not(begin, runs.end(), nested);
      std::reverse(begin, end);
    }
  }
  return runs;
}

class Typesetter {
 public:
  Typesetter(const Face& face, const TextStyle& style, Ligatures ligatures)
      : face_(face), style_(style), ligatures_(ligatures) {}

  /// `offset` is where it begins in the whole text.
  void add_paragraph(std::string_view paragraph, std::size_t offset) {
    const std::vector<Letter> letters = letters_of(paragraph);
    const float limit = wrap_limit(style_);
    const std::vector<float> steps = limit > 0 ? measure(paragraph, letters) : std::vector<float>{};
    const auto step = [&](std::size_t at, char32_t before, char32_t /*character*/) {
      return steps[at] - (before == 0 ? style_.spacing : 0);
    };
    const auto letter_at = [&](std::size_t byte) {
      return std::ranges::partition_point(letters,
                                          [&](const Letter& l) { return l.run.begin < byte; });
    };
    for (std::size_t begin = 0; begin <= paragraph.size();) {
      const Line line = line_from(paragraph, begin, limit, step);
      add_line(shape(paragraph, {letter_at(begin), letter_at(begin + line.text.size())}), offset);
      begin = line.next;
    }
  }

  [[nodiscard]] std::vector<PlacedGlyph> take() { return std::move(placed_); }

 private:
  /// The spacing follows each cluster, the last one too.
  [[nodiscard]] std::vector<ShapedGlyph> shape(std::string_view paragraph,
                                               std::span<const Letter> letters) const {
    std::vector<ShapedGlyph> glyphs;
    for (const Letter& run : runs_of(letters)) face_.shape(paragraph, run.run, ligatures_, glyphs);
    for (std::size_t i = 0; i < glyphs.size(); ++i) {
      if (i + 1 == glyphs.size() || glyphs[i + 1].cluster != glyphs[i].cluster) {
        glyphs[i].advance += style_.spacing;
      }
    }
    return glyphs;
  }

  /// For each byte, the width of the cluster that begins there.
  [[nodiscard]] std::vector<float> measure(std::string_view paragraph,
                                           std::span<const Letter> letters) const {
    std::vector<float> steps(paragraph.size());
    for (const ShapedGlyph& glyph : shape(paragraph, letters))
      steps[glyph.cluster] += glyph.advance;
    return steps;
  }

  void add_line(std::span<const ShapedGlyph> glyphs, std::size_t offset) {
    float width = glyphs.empty() ? 0 : -style_.spacing;
    for (const ShapedGlyph& glyph : glyphs) width += glyph.advance;
    Vec2 pen = line_start(style_, width, lines_++);
    for (const ShapedGlyph& glyph : glyphs) {
      const Outline* outline = glyph.id != 0 ? face_.outline(glyph.id) : nullptr;
      if (outline == nullptr || !outline->points().empty()) {
        placed_.push_back({outline, pen + glyph.offset, offset + glyph.cluster});
      }
      pen.x += glyph.advance;
    }
  }

  const Face& face_;
  const TextStyle& style_;
  Ligatures ligatures_;
  std::size_t lines_ = 0;
  std::vector<PlacedGlyph> placed_;
};

}  // namespace

std::vector<PlacedGlyph> shape_text(const Face& face, std::string_view text, const TextStyle& style,
                                    Ligatures ligatures) {
  Typesetter typesetter{face, style, ligatures};
  for (std::size_t begin = 0, end = 0; begin <= text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    typesetter.add_paragraph(text.substr(begin, end - begin), begin);
  }
  return typesetter.take();
}

}  // namespace anima::detail
