#pragma once

// Numbered records that never move, so that a callback may add to a pool that is being worked on.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "core/prefetch.hpp"
#include "core/tuning.hpp"
#include "motion/storage/row.hpp"

namespace anima::detail::motion {

using Id = std::uint32_t;
inline constexpr Id no_id = ~Id{0};

inline void prefetch(const void* address) { detail::prefetch(address); }

/// The part of a `Pool` that does not depend on its type.
class RawPool {
 public:
  void reserve(std::size_t count);

  [[nodiscard]] std::size_t used() const { return used_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  /// Every id that was ever given out is below this.
  [[nodiscard]] Id end() const { return fresh_; }
  [[nodiscard]] std::size_t memory() const;

 protected:
  RawPool(std::size_t record_size, int page_bits) : size_(record_size), page_bits_(page_bits) {}

  Row<std::byte*> pages_;
  Id free_ = no_id;
  Id fresh_ = 0;
  Id used_ = 0;

 private:
  /// Each holds several pages, after a pointer to the chunk before.
  struct Chunks {
    Chunks() = default;
    Chunks(const Chunks&) = delete;
    Chunks& operator=(const Chunks&) = delete;
    ~Chunks();

    std::byte* last = nullptr;
    std::size_t bytes = 0;
  };

  Chunks chunks_;
  std::size_t size_;
  std::size_t capacity_ = 0;
  int page_bits_;
};

/// A record with its id, which saves looking it up.
template <class Record>
struct Placed {
  Id id;
  Record& record;
};

/// A record that has been removed keeps all but its first four bytes until it is used again.
template <class Record, int page_bits = 3>
class Pool : public RawPool {
  static_assert(std::is_trivially_destructible_v<Record>);

 public:
  Pool() : RawPool(sizeof(Record), page_bits) {}

  Record& operator[](Id id) const { return *std::launder(static_cast<Record*>(place(id))); }

  Placed<Record> place_new() {
    const bool fresh = free_ == no_id;
    if (fresh && fresh_ == capacity()) reserve(fresh_ + 1);
    const Id id = fresh ? fresh_++ : free_;
    void* const address = place(id);
    if (!fresh) std::memcpy(&free_, address, sizeof free_);
    ++used_;
    return {id, *new (address) Record};
  }
  Id add() { return place_new().id; }

  void remove(Id id, Record& record) {
    std::memcpy(static_cast<void*>(&record), &free_, sizeof free_);
    free_ = id;
    --used_;
  }
  void remove(Id id) { remove(id, (*this)[id]); }

 private:
  [[nodiscard]] void* place(Id id) const {
    return pages_[id >> page_bits] + (id & ((1U << page_bits) - 1)) * sizeof(Record);
  }
};

}  // namespace anima::detail::motion
