#include "figure/animator/names.hpp"

#include <anima/figure/figure.hpp>

#include <algorithm>

#include "core/spans.hpp"
#include "figure/model/figure_data.hpp"

namespace anima {
namespace {

char lowered(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::string_view name_of(const std::string& name) { return name; }
std::string_view name_of(const auto& item) { return item.name; }

template <class Id, class Item>
Id find_id(const std::vector<Item>& items, std::string_view name, bool ignore_case) {
  const auto same = [&](char a, char b) { return ignore_case ? lowered(a) == lowered(b) : a == b; };
  for (std::size_t i = 0; i < items.size() && !name.empty(); ++i) {
    if (!spans::equal(name_of(items[i]), name, same)) continue;
    return detail::IdAccess::make<Id>(detail::hash_name(name, ignore_case), i);
  }
  return {};
}

}  // namespace

std::uint64_t detail::hash_name(std::string_view name, bool ignore_case) {
  std::uint64_t hash = 0xcbf2'9ce4'8422'2325;
  for (const char letter : name) {
    hash = (hash ^ static_cast<unsigned char>(ignore_case ? lowered(letter) : letter)) *
           0x100'0000'01b3;
  }
  return hash | std::uint64_t{1} << 63U;
}

InputId Figure::find_input(std::string_view name) const {
  if (!*this || !data()->def->machine) return {};
  return find_id<InputId>(data()->def->machine->inputs, name, true);
}

PaintId Figure::find_paint(std::string_view name) const {
  return *this ? find_id<PaintId>(data()->def->paints, name, true) : PaintId{};
}

ConstraintId Figure::find_constraint(std::string_view name) const {
  return *this ? find_id<ConstraintId>(data()->def->constraints, name, false) : ConstraintId{};
}

}  // namespace anima
