#include <anima/render/detail/outline_arena.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <new>

#include "shape/outline_access.hpp"

namespace anima::detail {
namespace {

/// Copies an array to `place`, which moves past it.
template <class T>
std::span<const T> copied(std::span<const T> array, std::byte*& place) {
  auto* const first = reinterpret_cast<T*>(place);
  std::uninitialized_copy(array.begin(), array.end(), first);
  place += array.size_bytes();
  return {first, array.size()};
}

}  // namespace

void OutlineArena::clear() {
  if (blocks_.empty()) return;
  blocks_.front().bytes.swap(blocks_.back().bytes);
  blocks_.front().end = 0;
  while (blocks_.size() > 1) blocks_.pop_back();
}

std::byte* OutlineArena::allocate(std::size_t bytes) {
  const std::size_t begin = size();
  const std::size_t end =
      begin + (bytes + alignof(Outline) - 1) / alignof(Outline) * alignof(Outline);
  if (blocks_.empty() || end > blocks_.back().bytes.size()) {
    blocks_.push_back({std::vector<std::byte>(2 * end), begin, begin});
  }
  blocks_.back().end = end;
  return blocks_.back().bytes.data() + begin;
}

// An outline that borrows its arrays owns nothing, so it is never destroyed.
const Outline* OutlineArena::add(const OutlineData& data) {
  std::byte* const head =
      allocate(sizeof(Outline) + data.curves.size_bytes() + data.curve_ends.size_bytes() +
               data.points.size_bytes() + data.point_ends.size_bytes());
  std::byte* place = head + sizeof(Outline);
  OutlineData own;
  own.curves = copied(data.curves, place);
  own.curve_ends = copied(data.curve_ends, place);
  own.points = copied(data.points, place);
  own.point_ends = copied(data.point_ends, place);
  own.bounds = data.bounds;
  own.radius = data.radius;
  own.error = data.error;
  own.rule = data.rule;
  own.simple = data.simple;
  own.exact = data.exact;
  return new (head) Outline(OutlineAccess::borrow(own));
}

const Outline* OutlineArena::at(std::size_t offset) const {
  const Block* block = blocks_.data();
  while (block->end <= offset) ++block;
  return std::launder(reinterpret_cast<const Outline*>(block->bytes.data() + offset));
}

// Added in the same order, each copy comes to lie at its original's offset.
void OutlineArena::copy(const OutlineArena& other) {
  clear();
  while (size() < other.size()) static_cast<void>(add(OutlineAccess::data(*other.at(size()))));
}

const Outline* OutlineArena::copy_of(const Outline* outline, const OutlineArena& other) const {
  for (const Block& block : other.blocks_) {
    const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(outline) -
                                  reinterpret_cast<std::uintptr_t>(block.bytes.data());
    if (offset >= block.begin && offset < block.end) return at(offset);
  }
  return outline;
}

}  // namespace anima::detail
