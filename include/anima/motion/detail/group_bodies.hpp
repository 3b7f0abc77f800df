#pragma once

// What the functions of groups.hpp put in their descriptions.

#include <anima/motion/description.hpp>

#include <array>
#include <cstddef>
#include <iterator>
#include <optional>
#include <tuple>
#include <vector>

namespace anima::detail::motion {

template <class... Members>
struct MemberTuple {
  void emit(Builder& builder) const {
    std::apply([&](const auto&... each) { (DescriptionAccess::emit(each, builder), ...); }, all);
  }

  std::tuple<Members...> all;
};

/// The first `inline_count` members need no allocation.
template <class Member, std::size_t inline_count>
class MemberList {
 public:
  void add(Member member) {
    if (count_ < inline_count) {
      first_[count_++].emplace(std::move(member));
    } else {
      rest_.push_back(std::move(member));
    }
  }

  void emit(Builder& builder) const {
    for (std::size_t i = 0; i < count_; ++i) DescriptionAccess::emit(*first_[i], builder);
    for (const Member& member : rest_) DescriptionAccess::emit(member, builder);
  }

 private:
  std::array<std::optional<Member>, inline_count> first_;
  std::size_t count_ = 0;
  std::vector<Member> rest_;
};

template <class Members>
struct Group {
  void emit(Builder& builder) const {
    gap ? builder.parallel(*gap) : builder.sequence();
    members.emit(builder);
  }

  Members members;
  /// A sequence has none.
  std::optional<Time> gap;
};

template <class T>
concept Iterable = requires(T& range) { std::begin(range) != std::end(range); };

/// How many members to make room for: an array's length, or else a menu's worth.
template <class Items>
inline constexpr std::size_t likely_count = 16;
template <class Item, std::size_t count>
inline constexpr std::size_t likely_count<Item[count]> = count;
template <class Item, std::size_t count>
inline constexpr std::size_t likely_count<std::array<Item, count>> = count;

/// A description lives on the stack, so its size is bounded.
inline constexpr std::size_t most_member_bytes = 12 * 1024;

template <class Items, class Make>
auto group_of(Items& items, std::optional<Time> gap, Make make) {
  const auto member = [&](auto&& item, [[maybe_unused]] std::size_t index) {
    if constexpr (std::is_invocable_v<Make&, decltype(item)>) {
      return make(item);
    } else {
      return make(item, index);
    }
  };
  using Member = decltype(member(*std::begin(items), 0));
  static_assert(Describes<Member>, "each member of a group must be a description, such as to(...)");
  using Kept = std::conditional_t<Describes<Member>, Member, Motion>;
  constexpr std::size_t count = likely_count<std::remove_const_t<Items>>;
  Group<MemberList<Kept, count * sizeof(Kept) <= most_member_bytes ? count : 1>> group{{}, gap};
  if constexpr (Describes<Member>) {
    std::size_t index = 0;
    for (auto&& item : items) group.members.add(member(item, index++));
  }
  return Description{std::move(group)};
}

template <class... Members>
auto group(std::optional<Time> gap, const Members&... members) {
  constexpr bool all_describe = (Describes<Members> && ...);
  if constexpr (all_describe) {
    return Description{Group<MemberTuple<Members...>>{{std::tuple<Members...>(members...)}, gap}};
  } else if constexpr (sizeof...(Members) == 1 && (Iterable<const Members> && ...)) {
    return group_of(members..., gap, [](const auto& member) { return member; });
  } else {
    static_assert(all_describe,
                  "each member of a group must be a description: wrap a callback in call(...) and "
                  "a time in delay(...)");
    return Motion{};
  }
}

}  // namespace anima::detail::motion
