#include "asset/import/svg/parse/style_sheet.hpp"

#include <algorithm>
#include <tuple>

#include "asset/import/svg/parse/values.hpp"
#include "core/text.hpp"

namespace anima::detail::art::svg {
namespace {

using Compound = StyleSheet::Compound;
using Declaration = StyleSheet::Declaration;
using Test = StyleSheet::Test;

/// These three bound the memory that is kept, at some 2 bytes a step.
constexpr std::size_t steps_a_rule = 200;
constexpr std::size_t steps_a_selector_byte = 20;
constexpr std::size_t steps_a_declaration = 40;

std::string without_comments(std::string_view css) {
  std::string text;
  for (std::size_t open = 0; (open = css.find("/*")) != std::string_view::npos;) {
    text += front(css, open);
    css.remove_prefix(std::min(css.find("*/", open + 2), css.size() - 2) + 2);
  }
  return text.append(css);
}

/// Takes the text up to the first of `ends` that is in no brackets and no quotes, and that too.
std::string_view take_until(std::string_view& text, std::string_view ends) {
  std::size_t at = 0;
  char quote = 0;
  for (int depth = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote != 0) {
      if (c == quote) quote = 0;
    } else if (depth == 0 && ends.find(c) != std::string_view::npos) {
      break;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == '(' || c == '{') {
      ++depth;
    } else if (depth > 0 && (c == ')' || c == '}')) {
      --depth;
    }
  }
  const std::string_view taken = front(text, at);
  text.remove_prefix(std::min(at + 1, text.size()));
  return taken;
}

std::string take_identifier(std::string_view& text) {
  const std::string_view name = front(text, text.find_first_of(" \t\r\n.#[]:>+~*=|^$(@"));
  text.remove_prefix(name.size());
  return std::string(name);
}

std::optional<Test> take_test(std::string_view& text) {
  const char kind = text.front();
  const bool marked = kind == '.' || kind == '#' || kind == '[' || kind == ':';
  if (marked) text.remove_prefix(1);
  Test test{marked ? kind : '<', take_identifier(text)};
  if (test.name.empty() || (kind == ':' && test.name != "first-child" && test.name != "root")) {
    return std::nullopt;
  }
  if (kind != '[') return test;
  const std::string_view rest = take_until(text, "]");
  if (rest.starts_with('=')) test.value = unquoted(rest.substr(1));
  return rest.empty() || test.value ? std::optional(test) : std::nullopt;
}

bool passes(const Test& test, pugi::xml_node element) {
  if (test.kind == '<') return tag_of(element) == test.name;
  if (test.kind == '#') return element.attribute("id").value() == test.name;
  if (test.kind == ':') {
    if (test.name == "root") return element.parent() == element.root();
    pugi::xml_node before = element.previous_sibling();
    while (before && before.type() != pugi::node_element) before = before.previous_sibling();
    return !before;
  }
  if (test.kind == '[') {
    const pugi::xml_attribute found = element.attribute(test.name.c_str());
    return found && (!test.value || found.value() == *test.value);
  }
  const std::vector<std::string_view> classes = words_in(element.attribute("class").value());
  return std::ranges::find(classes, test.name) != classes.end();
}

}  // namespace

std::string_view tag_of(pugi::xml_node element) {
  const std::string_view name = element.name();
  const std::size_t colon = name.find(':');
  if (colon == std::string_view::npos) return name;
  const std::string_view root = element.root().last_child().name();
  const bool is_svg = name.starts_with("svg:") || root.starts_with(front(name, colon + 1));
  return is_svg ? name.substr(colon + 1) : name;
}

std::vector<std::string_view> StyleSheet::add(std::string_view css) {
  std::vector<std::string_view> left_out;
  const std::string whole = without_comments(css);
  for (std::string_view text = trim(whole); !text.empty(); text = trim(text)) {
    steps_.spend(steps_a_rule);
    std::string_view selectors = take_until(text, "{;");
    const bool has_block = selectors.data()[selectors.size()] == '{';
    const std::string_view block = has_block ? take_until(text, "}") : "";
    if (selectors.starts_with('@')) {
      if (selectors.find("keyframes") != std::string_view::npos) {
        left_out.emplace_back("CSS animations");
      } else if (!selectors.starts_with("@font-face") && !selectors.starts_with("@charset")) {
        left_out.emplace_back("CSS @ rules");
      }
      continue;
    }
    while (has_block && !selectors.empty()) {
      if (!add_rule(trim(take_until(selectors, ",")))) left_out.emplace_back("CSS selectors");
    }
    blocks_.push_back(read_block(block));
  }
  return left_out;
}

std::vector<Declaration> StyleSheet::read_block(std::string_view block) {
  std::vector<Declaration> declarations;
  while (!block.empty()) {
    steps_.spend(steps_a_declaration);
    std::string_view rest = take_until(block, ";");
    const std::string_view name = trim(take_until(rest, ":"));
    const std::string_view value = trim(take_until(rest, "!"));
    if (!value.empty()) declarations.push_back({to_lower(name), std::string(value), !rest.empty()});
  }
  return declarations;
}

bool StyleSheet::add_rule(std::string_view selector) {
  steps_.spend(steps_a_rule + steps_a_selector_byte * selector.size());
  Rule rule{{Compound{}}, 0, blocks_.size()};
  std::string key;
  while (!selector.empty()) {
    if (is_space(selector.front()) || selector.front() == '>') {
      selector = trim(selector);
      const bool child = selector.starts_with('>');
      selector = trim(selector.substr(child ? 1 : 0));
      rule.selector.push_back({.child = child});
      key.clear();
    } else if (selector.front() == '*') {
      selector.remove_prefix(1);
    } else if (std::optional<Test> test = take_test(selector)) {
      rule.specificity += test->kind == '#' ? 1U << 20U : test->kind == '<' ? 1U : 1U << 10U;
      if (test->kind != '[' && test->kind != ':') key = test->kind + test->name;
      rule.selector.back().tests.push_back(*std::move(test));
    } else {
      return false;
    }
  }
  rules_.emplace(std::move(key), std::move(rule));
  return true;
}

bool StyleSheet::matches(std::span<const Compound> selector, pugi::xml_node element) {
  if (element.type() != pugi::node_element) return false;
  const Compound& last = selector.back();
  const std::size_t classes = std::string_view(element.attribute("class").value()).size();
  steps_.spend((4 + classes) * (1 + last.tests.size()));
  if (!std::ranges::all_of(last.tests, [&](const Test& test) { return passes(test, element); })) {
    return false;
  }
  if (selector.size() == 1) return true;
  while ((element = element.parent())) {
    if (matches(selector.first(selector.size() - 1), element)) return true;
    if (last.child) break;
  }
  return false;
}

Properties StyleSheet::properties_of(pugi::xml_node element) {
  Properties properties;
  for (const pugi::xml_attribute attribute : element.attributes()) {
    properties[attribute.name()] = trim(attribute.value());
  }
  std::vector<std::string> keys{"", '<' + std::string(tag_of(element)),
                                '#' + std::string(element.attribute("id").value())};
  for (const std::string_view name : words_in(element.attribute("class").value())) {
    keys.push_back('.' + std::string(name));
  }
  std::vector<std::pair<std::size_t, std::size_t>> matched;
  for (const std::string& key : keys) {
    for (auto [at, end] = rules_.equal_range(key); at != end; ++at) {
      const Rule& rule = at->second;
      if (matches(rule.selector, element)) matched.emplace_back(rule.specificity, rule.block);
    }
  }
  std::ranges::sort(matched);
  const std::vector<Declaration> own =
      read_block(without_comments(element.attribute("style").value()));
  for (const bool important : {false, true}) {
    const auto apply = [&](const std::vector<Declaration>& block) {
      for (const Declaration& each : block) {
        steps_.spend(4 + each.value.size() / 16);
        if (each.important == important) properties[each.name] = each.value;
      }
    };
    for (const auto& [specificity, block] : matched) apply(blocks_[block]);
    apply(own);
  }
  return properties;
}

}  // namespace anima::detail::art::svg
