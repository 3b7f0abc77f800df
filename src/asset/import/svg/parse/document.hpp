#pragma once

// An SVG file as elements with their properties: the XML parsed, the style sheets applied, and the
// ids known. The rest of the reader sees only this.

#include <pugixml.hpp>

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "asset/import/svg/parse/style_sheet.hpp"
#include "asset/io/source_file.hpp"

namespace anima::detail::art::svg {

struct Element {
  /// An attribute or a CSS property; empty if it has none.
  [[nodiscard]] std::string_view operator[](std::string_view name) const;
  [[nodiscard]] std::string_view href() const;
  /// What the artist called it, in whichever program; empty if nothing.
  [[nodiscard]] std::string label() const;
  /// "line 12".
  [[nodiscard]] std::string place() const { return "line " + std::to_string(line); }

  /// Empty for the characters inside a `<text>`, which are in `text`.
  std::string_view tag{};
  std::string_view text{};
  Properties properties{};
  const Element* parent = nullptr;
  std::vector<const Element*> children{};
  int line = 0;
  /// Of all its values together.
  std::size_t bytes = 0;
};

class SvgDocument {
 public:
  /// Throws a `Refusal` unless the file is XML with an `<svg>` outermost.
  explicit SvgDocument(const SourceFile& file);

  [[nodiscard]] const Element& root() const { return elements_.front(); }
  /// What "#id" or "url(#id)" names; null if that is nothing in this file.
  [[nodiscard]] const Element* find(std::string_view reference) const;
  /// Those that concern the whole file, such as its scripts.
  [[nodiscard]] const std::vector<Omission>& omissions() const { return omissions_; }

 private:
  void read_style_sheets(pugi::xml_node node, int depth);
  const Element& add(pugi::xml_node node, const Element* parent);
  [[nodiscard]] int line_of(pugi::xml_node node) const;

  const SourceFile& file_;
  pugi::xml_document xml_;
  StyleSheet sheet_;
  std::deque<Element> elements_;
  std::unordered_map<std::string_view, const Element*> by_id_;
  std::vector<Omission> omissions_;
};

}  // namespace anima::detail::art::svg
