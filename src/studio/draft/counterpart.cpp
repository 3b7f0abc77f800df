#include "studio/draft/counterpart.hpp"

#include <algorithm>
#include <cstdint>
#include <set>

namespace anima::studio {
namespace {

using detail::Node;
using detail::Origin;
using Indices = std::vector<std::size_t>;

template <class Predicate>
Indices indices_where(std::size_t count, const Predicate& holds) {
  Indices found;
  for (std::size_t i = 0; i < count; ++i) {
    if (holds(i)) found.push_back(i);
  }
  return found;
}

/// What a table says besides its name, entry by entry.
std::set<std::uint64_t> entries_of(Origin table) {
  std::set<std::uint64_t> entries;
  for (const Node& entry : table.node->items()) {
    if (entry.key() != "name") entries.insert(fingerprint(entry));
  }
  return entries;
}

/// Whether over half of the entries are the same, or neither has any.
bool are_alike(Origin a, Origin b) {
  const std::set<std::uint64_t> first = entries_of(a);
  const std::set<std::uint64_t> second = entries_of(b);
  const auto shared = std::ranges::count_if(first, [&](auto e) { return second.contains(e); });
  return first == second || 2 * shared > std::max(std::ssize(first), std::ssize(second));
}

/// The elements of `list` whose names `other` lacks.
Indices only_in(std::span<const Origin> list, std::span<const Origin> other) {
  std::set<std::string_view> names;
  for (const Origin table : other) names.insert(name_of(table));
  return indices_where(list.size(), [&](auto i) { return !names.contains(name_of(list[i])); });
}

Counterpart by_name(std::span<const Origin> before, std::size_t index,
                    std::span<const Origin> after) {
  const std::string_view name = name_of(before[index]);
  const Indices same =
      indices_where(after.size(), [&](auto i) { return name_of(after[i]) == name; });
  if (!same.empty()) return {same, same.size() == 1};

  const Indices added = only_in(after, before);
  Indices alike = added;
  std::erase_if(alike, [&](auto i) { return !are_alike(before[index], after[i]); });
  const auto rival = [&](auto i) { return i != index && are_alike(before[i], after[alike[0]]); };
  if (alike.size() == 1 && std::ranges::none_of(only_in(before, after), rival))
    return {alike, true};
  return {added};
}

std::vector<std::uint64_t> contents_of(std::span<const Origin> list) {
  std::vector<std::uint64_t> hashes;
  hashes.reserve(list.size());
  for (const Origin element : list) {
    // A lone table is a list of one, so the key that it stands under must not count.
    Node keyless = *element.node;
    keyless.folded_key = nullptr;
    hashes.push_back(fingerprint(keyless));
  }
  return hashes;
}

Counterpart by_contents(std::span<const Origin> before, std::size_t index,
                        std::span<const Origin> after) {
  const std::vector<std::uint64_t> was = contents_of(before);
  const std::vector<std::uint64_t> now = contents_of(after);
  if (was.size() == now.size()) {
    const Indices changed = indices_where(was.size(), [&](auto i) { return was[i] != now[i]; });
    const auto edited = [&](auto i) { return are_alike(before[i], after[i]); };
    std::set<std::uint64_t> displaced;
    for (const std::size_t i : changed) displaced.insert(was[i]);
    const bool moved =
        std::ranges::any_of(changed, [&](auto i) { return displaced.contains(now[i]); });
    if (!moved && (changed.size() < 2 || edited(index))) return {{index}, true};
  }
  // Equal elements keep their order, as long as none of them was added or taken away.
  const Indices twins = indices_where(was.size(), [&](auto i) { return was[i] == was[index]; });
  const Indices equal = indices_where(now.size(), [&](auto i) { return now[i] == was[index]; });
  if (equal.size() == twins.size()) {
    return {{equal[static_cast<std::size_t>(std::ranges::find(twins, index) - twins.begin())]},
            true};
  }
  const std::set<std::uint64_t> known(was.begin(), was.end());
  return {indices_where(now.size(),
                        [&](auto i) { return now[i] == was[index] || !known.contains(now[i]); })};
}

}  // namespace

std::string_view name_of(Origin table) {
  const Origin name = table["name"];
  return name ? name.node->text() : std::string_view();
}

Counterpart find_counterpart(std::span<const Origin> before, std::size_t index,
                             std::span<const Origin> after) {
  if (!name_of(before[index]).empty()) return by_name(before, index, after);
  const Node::Kind kind = before[index].node->kind;
  if (kind == Node::Kind::table || kind == Node::Kind::list) {
    return by_contents(before, index, after);
  }
  // In a list of plain values, such as a gradient's stops, the place is the meaning.
  if (before.size() == after.size()) return {{index}, true};
  return {indices_where(after.size(), [](auto) { return true; })};
}

}  // namespace anima::studio
