#pragma once

// The module's `std::vector`: as much of its interface as the runtime uses, with the same meaning.
// The runtime has dozens of kinds of vector, and libc++ compiles the code that grows one for each
// kind. These all share `VectorStorage`. include/vector gives it the standard's name.

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>

namespace anima::web {

/// A vector's memory. It knows its items only by their size, and traps when there is no room.
struct VectorStorage {
  /// Moves items to new memory and ends the old ones. Null stands for a copy of their bytes.
  using Relocate = void (*)(void* from, std::size_t count, void* to);

  [[gnu::noinline]] void reserve(std::size_t count, std::size_t item_size, Relocate relocate) {
    if (count <= capacity) return;
    if (count > most_bytes / item_size) __builtin_trap();
    // A type's alignment divides its size.
    const std::size_t alignment =
        std::clamp(item_size & (0 - item_size), sizeof(void*), widest_alignment);
    const std::size_t bytes = (count * item_size + alignment - 1) & (0 - alignment);
    void* fresh = std::aligned_alloc(alignment, bytes);
    if (fresh == nullptr) __builtin_trap();
    if (relocate != nullptr) {
      relocate(items, size, fresh);
    } else if (size != 0) {
      std::memcpy(fresh, items, size * item_size);
    }
    std::free(items);
    items = fresh;
    capacity = count;
  }

  /// Adds room for `count` items at the end, which the caller must fill, and gives its address.
  [[gnu::noinline]] void* extend(std::size_t count, std::size_t item_size, Relocate relocate) {
    if (count > capacity - size) {
      if (count > most_bytes) __builtin_trap();
      reserve(std::max(size + count, 2 * capacity), item_size, relocate);
    }
    return static_cast<std::byte*>(items) + item_size * std::exchange(size, size + count);
  }

  /// Adds copies of items that are plain bytes, before the item at `place`.
  [[gnu::noinline]] void insert(std::size_t place, const void* from, std::size_t count,
                                std::size_t item_size) {
    if (count == 0) return;
    const std::size_t moved = (size - place) * item_size;
    std::byte* gap = static_cast<std::byte*>(extend(count, item_size, nullptr)) - moved;
    std::memmove(gap + count * item_size, gap, moved);
    std::memcpy(gap, from, count * item_size);
  }

  /// For items that are plain bytes.
  [[gnu::noinline]] void assign(const VectorStorage& other, std::size_t item_size) {
    if (this == &other) return;
    size = 0;
    insert(0, other.items, other.size, item_size);
  }

  /// Ends all but the first `count` items.
  [[gnu::noinline]] void truncate(std::size_t count, std::size_t item_size, void (*end)(void*)) {
    while (size > count) end(static_cast<std::byte*>(items) + item_size * --size);
  }

  /// Frees its own memory, and leaves `other` with none.
  [[gnu::noinline]] void take(VectorStorage& other) {
    const VectorStorage taken = std::exchange(other, {});
    std::free(std::exchange(*this, taken).items);
  }

  static constexpr std::size_t most_bytes = 0x7fff'ffff;
  static constexpr std::size_t widest_alignment = 64;

  void* items = nullptr;
  std::size_t size = 0;
  std::size_t capacity = 0;
};

template <class Item>
class Vector {
 public:
  using value_type = Item;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using reference = Item&;
  using const_reference = const Item&;
  using iterator = Item*;
  using const_iterator = const Item*;

  Vector() = default;
  explicit Vector(std::size_t count) { make_items(first_room(count), count); }
  Vector(std::size_t count, const Item& item) {
    std::uninitialized_fill_n(first_room(count), count, item);
  }
  Vector(std::initializer_list<Item> items) { assign(items.begin(), items.end()); }
  template <std::forward_iterator Iterator>
  Vector(Iterator first, Iterator last) {
    assign(first, last);
  }
  Vector(const Vector& other) {
    if constexpr (is_plain()) {
      *this = other;
    } else {
      std::uninitialized_copy(other.begin(), other.end(), first_room(other.size()));
    }
  }
  Vector(Vector&& other) noexcept { storage_.take(other.storage_); }

  ~Vector() {
    clear();
    std::free(storage_.items);
  }

  Vector& operator=(const Vector& other) {
    if constexpr (is_plain()) {
      storage_.assign(other.storage_, sizeof(Item));
    } else if (this != &other) {
      // Items that are there already are assigned to, and so keep their own memory.
      truncate(std::min(size(), other.size()));
      reserve(other.size());
      std::copy_n(other.begin(), size(), begin());
      append(other.begin() + size(), other.end());
    }
    return *this;
  }

  Vector& operator=(Vector&& other) noexcept {
    clear();
    storage_.take(other.storage_);
    return *this;
  }

  [[nodiscard]] std::size_t size() const { return storage_.size; }
  [[nodiscard]] std::size_t capacity() const { return storage_.capacity; }
  [[nodiscard]] bool empty() const { return size() == 0; }

  Item* data() { return static_cast<Item*>(storage_.items); }
  Item* begin() { return data(); }
  Item* end() { return data() + size(); }
  Item& front() { return *begin(); }
  Item& back() { return end()[-1]; }
  Item& operator[](std::size_t index) { return data()[index]; }
  auto rbegin() { return std::reverse_iterator(end()); }
  auto rend() { return std::reverse_iterator(begin()); }

  const Item* data() const { return static_cast<const Item*>(storage_.items); }
  const Item* begin() const { return data(); }
  const Item* end() const { return data() + size(); }
  const Item& front() const { return *begin(); }
  const Item& back() const { return end()[-1]; }
  const Item& operator[](std::size_t index) const { return data()[index]; }
  auto rbegin() const { return std::reverse_iterator(end()); }
  auto rend() const { return std::reverse_iterator(begin()); }

  void reserve(std::size_t count) { storage_.reserve(count, sizeof(Item), relocator()); }
  void swap(Vector& other) noexcept { std::swap(storage_, other.storage_); }
  void shrink_to_fit() { *this = Vector(*this); }
  void clear() { truncate(0); }
  void pop_back() { truncate(size() - 1); }

  void resize(std::size_t count) {
    if (count <= size()) return truncate(count);
    const std::size_t more = count - size();
    make_items(extend(more), more);
  }

  /// `item` is a copy, since the original may be one of this vector's own.
  void resize(std::size_t count, Item item) {  // NOLINT(performance-unnecessary-value-param)
    if (count <= size()) return truncate(count);
    const std::size_t more = count - size();
    std::uninitialized_fill_n(extend(more), more, item);
  }

  void assign(std::size_t count, const Item& item) {
    clear();
    resize(count, item);
  }

  template <std::forward_iterator Iterator>
  void assign(Iterator first, Iterator last) {
    clear();
    append(first, last);
  }

  template <class... Arguments>
  Item& emplace_back(Arguments&&... arguments) {
    if constexpr (sizeof...(Arguments) == 0) {
      return *::new (extend(1)) Item();
    } else {
      // The arguments may lie in the memory that growing frees.
      Item item = Item(std::forward<Arguments>(arguments)...);
      // The tessellator adds its vertices and indices one by one, so the usual case makes no call.
      Item* place = size() < capacity() ? data() + storage_.size++ : extend(1);
      return *::new (place) Item(std::move(item));
    }
  }

  void push_back(const Item& item) { emplace_back(item); }
  void push_back(Item&& item) { emplace_back(std::move(item)); }

  template <std::forward_iterator Iterator>
  Item* insert(const Item* place, Iterator first, Iterator last) {
    const auto index = static_cast<std::size_t>(place - data());
    const auto count = static_cast<std::size_t>(std::distance(first, last));
    if constexpr (copies_as_bytes<Iterator>()) {
      storage_.insert(index, std::to_address(first), count, sizeof(Item));
    } else {
      append(first, last);
      std::rotate(begin() + index, end() - count, end());
    }
    return begin() + index;
  }

  Item* insert(const Item* place, Item item) { return insert(place, &item, &item + 1); }

  Item* insert(const Item* place, std::initializer_list<Item> items) {
    return insert(place, items.begin(), items.end());
  }

  Item* insert(const Item* place, std::size_t count, const Item& item) {
    const Vector copies(count, item);
    return insert(place, copies.begin(), copies.end());
  }

  template <class... Arguments>
  Item* emplace(const Item* place, Arguments&&... arguments) {
    return insert(place, Item(std::forward<Arguments>(arguments)...));
  }

  Item* erase(const Item* first, const Item* last) {
    Item* gap = begin() + (first - data());
    if (first != last) truncate(std::move(gap + (last - first), end(), gap) - data());
    return gap;
  }

  Item* erase(const Item* place) { return erase(place, place + 1); }

  friend bool operator==(const Vector& a, const Vector& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  static constexpr bool is_plain() { return std::is_trivially_copyable_v<Item>; }

  template <class Iterator>
  static constexpr bool copies_as_bytes() {
    return is_plain() && std::contiguous_iterator<Iterator> &&
           std::is_same_v<std::iter_value_t<Iterator>, Item>;
  }

  static constexpr VectorStorage::Relocate relocator() {
    static_assert(alignof(Item) <= VectorStorage::widest_alignment);
    if constexpr (is_plain()) {
      return nullptr;
    } else {
      return [](void* from, std::size_t count, void* to) {
        for (std::size_t i = 0; i < count; ++i) {
          Item& item = static_cast<Item*>(from)[i];
          ::new (static_cast<Item*>(to) + i) Item(std::move(item));
          item.~Item();  // NOLINT(bugprone-use-after-move)
        }
      };
    }
  }

  Item* extend(std::size_t count) {
    return static_cast<Item*>(storage_.extend(count, sizeof(Item), relocator()));
  }

  /// `extend` for an empty vector. It brings in no code to move items.
  Item* first_room(std::size_t count) {
    return static_cast<Item*>(storage_.extend(count, sizeof(Item), nullptr));
  }

  static void make_items(Item* first, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) ::new (first + i) Item();
  }

  template <class Iterator>
  void append(Iterator first, Iterator last) {
    const auto count = static_cast<std::size_t>(std::distance(first, last));
    if constexpr (copies_as_bytes<Iterator>()) {
      storage_.insert(size(), std::to_address(first), count, sizeof(Item));
    } else {
      std::uninitialized_copy(first, last, extend(count));
    }
  }

  void truncate(std::size_t count) {
    if constexpr (std::is_trivially_destructible_v<Item>) {
      storage_.size = count;
    } else {
      storage_.truncate(count, sizeof(Item), [](void* item) { static_cast<Item*>(item)->~Item(); });
    }
  }

  VectorStorage storage_;
};

}  // namespace anima::web
