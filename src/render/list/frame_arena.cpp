#include <anima/render/detail/list_memory.hpp>

#include <algorithm>
#include <cstdint>

namespace anima::detail {

void FrameArena::clear() {
  if (blocks_.empty()) return;
  blocks_.front().bytes.swap(blocks_.back().bytes);
  blocks_.front().end = 0;
  while (blocks_.size() > 1) blocks_.pop_back();
}

std::byte* FrameArena::allocate(std::size_t bytes) {
  const std::size_t begin = size();
  const std::size_t end = begin + (bytes + alignof(void*) - 1) / alignof(void*) * alignof(void*);
  if (blocks_.empty() || end > blocks_.back().bytes.size()) {
    blocks_.push_back({std::vector<std::byte>(2 * end), begin, begin});
  }
  blocks_.back().end = end;
  return blocks_.back().bytes.data() + begin;
}

void FrameArena::copy(const FrameArena& other) {
  clear();
  if (other.size() == 0) return;
  std::byte* const bytes = allocate(other.size());
  for (const Block& block : other.blocks_) {
    std::copy_n(block.bytes.data() + block.begin, block.end - block.begin, bytes + block.begin);
  }
}

std::byte* FrameArena::copy_of(const void* address, const FrameArena& other) {
  for (const Block& block : other.blocks_) {
    const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(address) -
                                  reinterpret_cast<std::uintptr_t>(block.bytes.data());
    if (offset >= block.begin && offset < block.end) return blocks_.back().bytes.data() + offset;
  }
  return nullptr;
}

}  // namespace anima::detail
