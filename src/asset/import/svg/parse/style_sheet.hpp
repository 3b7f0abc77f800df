#pragma once

// The CSS of an SVG file: `<style>` elements, `style` attributes, and which rules apply to what.

#include <pugixml.hpp>

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "asset/import/tree/drawing.hpp"

namespace anima::detail::art::svg {

/// An element's name, without the prefix that some files give to SVG's own namespace.
[[nodiscard]] std::string_view tag_of(pugi::xml_node element);

/// An element's properties, by name in lower case.
using Properties = std::map<std::string, std::string, std::less<>>;

class StyleSheet {
 public:
  /// Adds the rules of one `<style>`, and gives the kinds of thing in it that are left out.
  [[nodiscard]] std::vector<std::string_view> add(std::string_view css);

  /// The cascade: the element's attributes, the rules that match it, and then its `style`.
  [[nodiscard]] Properties properties_of(pugi::xml_node element);

  struct Declaration {
    std::string name;
    std::string value;
    bool important = false;
  };

  /// One test of one element: `rect`, `.a`, `#b`, `[c]` or `[c=d]`, by its first character.
  struct Test {
    char kind = 0;
    std::string name{};
    std::optional<std::string> value{};
  };

  struct Compound {
    std::vector<Test> tests{};
    /// Whether the compound before it must match the parent, and not just any ancestor.
    bool child = false;
  };

 private:
  struct Rule {
    std::vector<Compound> selector;
    std::size_t specificity = 0;
    /// In `blocks_`, which is in the order of the file.
    std::size_t block = 0;
  };

  [[nodiscard]] std::vector<Declaration> read_block(std::string_view block);
  [[nodiscard]] bool add_rule(std::string_view selector);
  [[nodiscard]] bool matches(std::span<const Compound> selector, pugi::xml_node element);

  /// By a test of the last compound, such as ".a"; or by "" if it has none of a name.
  std::multimap<std::string, Rule> rules_;
  std::vector<std::vector<Declaration>> blocks_;
  Budget steps_{100'000'000, "steps in reading and applying its style sheets"};
};

}  // namespace anima::detail::art::svg
