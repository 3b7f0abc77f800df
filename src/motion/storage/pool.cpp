#include "motion/storage/pool.hpp"

namespace anima::detail::motion {

RawPool::Chunks::~Chunks() {
  while (last != nullptr) {
    const std::byte* chunk = last;
    std::memcpy(static_cast<void*>(&last), chunk, sizeof last);
    delete[] chunk;
  }
}

void RawPool::reserve(std::size_t count) {
  if (count <= capacity_) return;
  const std::size_t had = capacity_ >> page_bits_;
  const std::size_t pages = std::max(((count - 1) >> page_bits_) + 1 - had, had / 32);
  const std::size_t page_bytes = size_ << page_bits_;
  // Records begin on a cache line, where there is a cache to care about.
  constexpr std::size_t alignment = tuned_for_crowds ? 64 : 16;
  const std::size_t bytes = alignment + pages * page_bytes;
  pages_.reserve(had + pages);

  auto* const chunk = new std::byte[bytes];
  std::memcpy(chunk, static_cast<const void*>(&chunks_.last), sizeof chunks_.last);
  chunks_.last = chunk;
  chunks_.bytes += bytes;

  // `new` aligns to 8 bytes at least, so this leaves room for the pointer.
  std::byte* const page = chunk + alignment - reinterpret_cast<std::uintptr_t>(chunk) % alignment;
  for (std::size_t i = 0; i < pages; ++i) pages_[had + i] = page + i * page_bytes;
  capacity_ += pages << page_bits_;
}

std::size_t RawPool::memory() const { return chunks_.bytes + pages_.memory(); }

}  // namespace anima::detail::motion
