#pragma once

// An array that grows only when told to, with little to spare. Unlike a vector's, its code is the
// same for every type of item.

#include <cstddef>
#include <memory>
#include <type_traits>

namespace anima::detail::motion {

class RawRow {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }

 protected:
  void grow(std::size_t count, std::size_t item_size);

  std::unique_ptr<std::byte[]> bytes_;
  std::size_t size_ = 0;
};

template <class Item>
class Row : public RawRow {
  static_assert(std::is_trivially_copyable_v<Item>);

 public:
  /// Keeps the items that there are. New ones hold nothing until they are assigned.
  void reserve(std::size_t count) {
    if (count > size_) grow(count, item_size);
  }

  [[nodiscard]] Item* data() const { return reinterpret_cast<Item*>(bytes_.get()); }
  Item& operator[](std::size_t i) const { return data()[i]; }
  [[nodiscard]] std::size_t memory() const { return size_ * item_size; }

 private:
  static constexpr std::size_t item_size = sizeof(Item[1]);
};

}  // namespace anima::detail::motion
