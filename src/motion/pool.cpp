#include "motion/pool.hpp"

namespace anima::detail {

RawPool::Chunks::~Chunks() {
  while (last != nullptr) {
    const std::byte* chunk = last;
    std::memcpy(static_cast<void*>(&last), chunk, sizeof last);
    delete[] chunk;
  }
}

void RawPool::reserve(std::size_t count) {
  if (count <= capacity_) return;
  constexpr std::size_t cache_line = 64;
  const std::size_t had = capacity_ >> page_bits_;
  const std::size_t pages = std::max(((count - 1) >> page_bits_) + 1 - had, had / 32);
  const std::size_t page_bytes = size_ << page_bits_;
  const std::size_t bytes = sizeof chunks_.last + cache_line + pages * page_bytes;
  make_room(pages_, had + pages);

  auto* const chunk = new std::byte[bytes];
  std::memcpy(chunk, static_cast<const void*>(&chunks_.last), sizeof chunks_.last);
  chunks_.last = chunk;
  chunks_.bytes += bytes;

  std::byte* page = chunk + sizeof chunks_.last;
  page += cache_line - reinterpret_cast<std::uintptr_t>(page) % cache_line;
  for (std::size_t i = 0; i < pages; ++i) pages_[had + i] = page + i * page_bytes;
  capacity_ += pages << page_bits_;
}

std::size_t RawPool::memory() const { return chunks_.bytes + memory_of(pages_); }

}  // namespace anima::detail
