#include "asset/import/svg/text_lines.hpp"

#include <algorithm>
#include <set>

#include "asset/font/text_plan.hpp"
#include "asset/import/svg/parse/values.hpp"
#include "asset/io/unicode.hpp"
#include "core/text.hpp"

namespace anima::detail::art::svg {
namespace {

bool looks_alike(const Style& a, const Style& b) {
  return a.fill == b.fill && a.stroke == b.stroke && a.font_size == b.font_size &&
         a.font_weight == b.font_weight;
}

/// Whether the built-in face is one that the file would accept first.
bool accepts_tuffy(std::string_view families) {
  const std::string first = to_lower(unquoted(front(families, families.find(','))));
  return first.empty() || first == "sans-serif" || first == "tuffy";
}

/// False if any had to go.
bool keep_known_letters(TextLine& line) {
  std::u32string letters = utf32_of(line.text);
  if (letters.size() > max_text_characters) {
    throw Refusal{"it is over the limit of " + spell_count(max_text_characters) +
                  " characters a text"};
  }
  const bool bold = line.shape().bold;
  const std::size_t gone = std::erase_if(letters, [&](char32_t letter) {
    return !builtin_face_has(utf8_of(std::u32string(1, letter)), bold);
  });
  line.text = utf8_of(letters);
  return gone == 0;
}

class LineCutter {
 public:
  void read(const Element& element, const Style& style) {
    const std::vector<std::string_view> xs = words_in(element["x"]);
    const std::vector<std::string_view> ys = words_in(element["y"]);
    const std::vector<std::string_view> dxs = words_in(element["dx"]);
    const std::vector<std::string_view> dys = words_in(element["dy"]);
    if (std::max({xs.size(), ys.size(), dxs.size(), dys.size()}) > 1 ||
        !element["rotate"].empty() ||
        (xs.empty() && !starts_line_ && ys.size() + dxs.size() + dys.size() > 0)) {
      lost.insert("the places of single letters");
    }
    if (!xs.empty()) {
      at_.x = style.across(xs[0]).value_or(0);
      starts_line_ = true;
    }
    if (!ys.empty()) at_.y = style.down(ys[0]).value_or(0);
    if (!dxs.empty()) at_.x += style.across(dxs[0]).value_or(0);
    if (!dys.empty()) at_.y += style.down(dys[0]).value_or(0);
    for (const std::string_view key :
         {"text-decoration", "dominant-baseline", "textLength", "writing-mode"}) {
      const std::string_view value = element[key];
      if (value.empty() || value == "none" || value == "auto" || value == "alphabetic") continue;
      if (!value.starts_with("lr") && value != "horizontal-tb")
        lost.insert("details of text layout");
    }
    for (const Element* child : element.children) {
      if (child->tag.empty()) add(child->text, style);
      if (child->tag == "textPath") lost.insert("text on paths");
      if ((child->tag == "tspan" || child->tag == "a") && (*child)["display"] != "none") {
        read(*child, style.inside(*child));
      }
    }
  }

  std::vector<TextLine> lines;
  std::set<std::string_view> lost;

 private:
  void add(std::string_view characters, const Style& style) {
    if (trim(characters).empty() && starts_line_) return;
    if (std::exchange(starts_line_, false)) lines.push_back({style, at_});
    TextLine& line = lines.back();
    if (!trim(characters).empty()) {
      if (!looks_alike(style, line.style)) lost.insert("changes of style within a line of text");
      if (!accepts_tuffy(style.font_family) || style.font_style == "italic" ||
          style.font_style == "oblique") {
        lost.insert("typefaces, for which Tuffy stands in");
      }
    }
    for (const char c : characters) {
      const bool is_gap = is_space(c) || is_control(c);
      const bool folds =
          style.space != "preserve" && (line.text.empty() || line.text.back() == ' ');
      if (!is_gap || !folds) line.text += is_gap ? ' ' : c;
    }
  }

  Vec2 at_;
  bool starts_line_ = true;
};

}  // namespace

TextShape TextLine::shape() const {
  const std::string_view weight = style.font_weight;
  return {.text = text,
          .size = style.font_size,
          .align = style.text_anchor == "middle" ? "center"
                   : style.text_anchor == "end"  ? "right"
                                                 : "left",
          .spacing = style.across(style.letter_spacing).value_or(0) / style.font_size,
          .bold = weight.starts_with("bold") || parse_number(weight).value_or(400) >= 600};
}

Box TextLine::bounds() const {
  // Of an em, about what Tuffy's letters take across, above the baseline and below it.
  const float width = 0.55f * style.font_size * static_cast<float>(count_characters(text));
  const float left = style.text_anchor == "middle" ? width / 2
                     : style.text_anchor == "end"  ? width
                                                   : 0;
  return {origin - Vec2{left, 0.8f * style.font_size},
          origin + Vec2{width - left, 0.2f * style.font_size}};
}

std::vector<TextLine> lines_of(const Element& text, const Style& style,
                               const std::function<void(std::string_view)>& leave_out) {
  LineCutter cutter;
  cutter.read(text, style);
  for (TextLine& line : cutter.lines) {
    line.text.resize(line.text.find_last_not_of(' ') + 1);
    if (!keep_known_letters(line)) cutter.lost.insert("letters that Tuffy lacks");
  }
  std::erase_if(cutter.lines, [](const TextLine& line) {
    return line.text.empty() || !(line.style.font_size > 0);
  });
  for (const std::string_view what : cutter.lost) leave_out(what);
  return std::move(cutter.lines);
}

}  // namespace anima::detail::art::svg
