#include "asset/toml/node.hpp"

#include <algorithm>
#include <bit>

#include "asset/toml/hash.hpp"
#include "core/text.hpp"

namespace anima::detail {
namespace {

std::uint32_t last_byte(const Node& node) {
  std::uint32_t end = node.span.end;
  for (const Node& item : node.items()) end = std::max(end, last_byte(item));
  return end;
}

}  // namespace

std::string_view Node::key() const {
  return folded_key != nullptr ? std::string_view(*folded_key) : std::string_view();
}

std::string_view Node::text() const {
  const auto* text = std::get_if<const std::string*>(&value);
  return text != nullptr ? std::string_view(**text) : std::string_view();
}

double Node::number() const {
  const double* number = std::get_if<double>(&value);
  return number != nullptr ? *number : 0;
}

std::span<const Node> Node::items() const {
  const auto* first = std::get_if<const Node*>(&value);
  return first != nullptr ? std::span(*first, size) : std::span<const Node>();
}

const Node* Node::find(std::string_view wanted) const {
  if (kind != Kind::table) return nullptr;
  for (const Node& item : items()) {
    if (item.key() == wanted) return &item;
  }
  return nullptr;
}

std::string fold_word(std::string_view word) {
  std::string folded = to_lower(trim(word));
  std::replace_if(folded.begin(), folded.end(), [](char c) { return c == '-' || c == ' '; }, '_');
  return folded;
}

std::uint64_t fingerprint(const Node& node, std::uint64_t seed) {
  std::uint64_t hash = scramble(seed ^ hash_text(node.key()));
  hash = scramble(hash ^ (static_cast<std::uint64_t>(node.kind) << 32U | node.size));
  hash = scramble(hash ^ hash_text(node.text()) ^ std::bit_cast<std::uint64_t>(node.number()));
  for (const Node& item : node.items()) hash = fingerprint(item, hash);
  return hash;
}

Place Origin::place() const { return node != nullptr ? Place{file, node->span} : Place{}; }

Place Origin::extent() const {
  return node != nullptr ? Place{file, {node->span.begin, last_byte(*node)}} : Place{};
}

Origin Origin::operator[](std::string_view key) const {
  return node != nullptr ? Origin{file, node->find(key)} : Origin{};
}

Origin Origin::at(int index) const {
  if (node == nullptr || node->kind != Node::Kind::list) return index == 0 ? *this : Origin{};
  return static_cast<std::uint32_t>(index) < node->size ? Origin{file, &node->items()[index]}
                                                        : Origin{};
}

std::vector<Origin> Origin::list() const {
  if (node == nullptr) return {};
  if (node->kind != Node::Kind::list) return {*this};
  std::vector<Origin> elements;
  elements.reserve(node->size);
  for (const Node& item : node->items()) elements.push_back({file, &item});
  return elements;
}

}  // namespace anima::detail
