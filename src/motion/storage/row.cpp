#include "motion/storage/row.hpp"

#include <algorithm>
#include <cstring>

namespace anima::detail::motion {

void RawRow::grow(std::size_t count, std::size_t item_size) {
  count = std::max(count, size_ + size_ / 8);
  std::unique_ptr<std::byte[]> larger(new std::byte[count * item_size]);
  if (bytes_) std::memcpy(larger.get(), bytes_.get(), size_ * item_size);
  bytes_ = std::move(larger);
  size_ = count;
}

}  // namespace anima::detail::motion
