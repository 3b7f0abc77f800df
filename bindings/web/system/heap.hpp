#pragma once

// The allocator behind the module's `malloc` and `operator new`, in far less code than dlmalloc.
// Free blocks are kept in lists by size, and join their free neighbours at once. It is for one
// thread.

#include <bit>
#include <cstddef>
#include <cstdint>

namespace anima::web {

class Heap {
 public:
  /// Every block's size and address are multiples of this.
  static constexpr std::size_t grain = 4 * sizeof(void*);

  /// Gives that many more bytes, straight after those that it gave before, or null. It is asked for
  /// multiples of `page`, and its first bytes lie on a multiple of `grain`.
  using Extend = void* (*)(std::size_t size);
  static constexpr std::size_t page = 65'536;

  /// Null if there is no room. `alignment` is a power of two, no more than `page`.
  void* allocate(std::size_t size, std::size_t alignment, Extend extend) {
    if (size > largest) return nullptr;
    size = round_up(size + header_size, grain);
    const std::size_t padded = alignment > grain ? size + alignment : size;
    Block* block = find(padded);
    if (block == nullptr && grow(padded, extend)) block = find(padded);
    if (block == nullptr) return nullptr;
    unlist(block);

    const std::size_t gap = (0 - reinterpret_cast<std::uintptr_t>(&block->next)) & (alignment - 1);
    if (gap != 0) {
      Block* front = block;
      block = split(front, gap);
      list(front);
    }
    if (block->size > size) list(split(block, size));
    return &block->next;
  }

  void release(void* memory) {
    if (memory == nullptr) return;
    auto* block = reinterpret_cast<Block*>(static_cast<std::byte*>(memory) - header_size);
    if (Block* after = at(block, block->size); is_free(after)) {
      unlist(after);
      set_size(block, block->size + after->size);
    }
    if (Block* before = at(block, -static_cast<std::ptrdiff_t>(block->size_before));
        is_free(before)) {
      unlist(before);
      set_size(before, before->size + block->size);
      block = before;
    }
    list(block);
  }

 private:
  /// The first block has a `size_before` of zero, and the last is a header alone, never free.
  struct Block {
    std::size_t size_before;
    /// With its header. The lowest bit is set while it is in a list.
    std::size_t size;
    // These two are the start of the caller's memory, while it is not in a list.
    Block* next;
    Block** link_to_this;
  };

  static constexpr std::size_t header_size = offsetof(Block, next);
  static constexpr std::size_t largest = 0x7fff'0000;

  static std::size_t round_up(std::size_t size, std::size_t unit) {
    return (size + unit - 1) & (0 - unit);
  }

  static Block* at(void* base, std::ptrdiff_t offset) {
    return reinterpret_cast<Block*>(static_cast<std::byte*>(base) + offset);
  }

  static bool is_free(const Block* block) { return (block->size & 1) != 0; }

  static void set_size(Block* block, std::size_t size) {
    block->size = at(block, size)->size_before = size;
  }

  /// Cuts `block` down to `size`, and gives the rest.
  static Block* split(Block* block, std::size_t size) {
    Block* rest = at(block, size);
    set_size(rest, block->size - size);
    set_size(block, size);
    return rest;
  }

  /// There are eight lists to each doubling of size, so each small size has its own.
  static std::size_t list_of(std::size_t size) {
    const auto shift = static_cast<std::size_t>(std::bit_width(size)) - 4;
    return 8 * shift + (size >> shift & 7);
  }

  void list(Block* block) {
    Block*& first = lists_[list_of(block->size)];
    block->next = first;
    block->link_to_this = &first;
    if (first != nullptr) first->link_to_this = &block->next;
    first = block;
    ++block->size;
  }

  static void unlist(Block* block) {
    *block->link_to_this = block->next;
    if (block->next != nullptr) block->next->link_to_this = block->link_to_this;
    --block->size;
  }

  /// It tries only the first of each list, so its time does not grow with the heap.
  [[nodiscard]] Block* find(std::size_t size) const {
    for (std::size_t i = list_of(size); i < list_count; ++i) {
      if (lists_[i] != nullptr && lists_[i]->size >= size) return lists_[i];
    }
    return nullptr;
  }

  /// Frees a new block of at least `size`, whose header is the one that was last.
  bool grow(std::size_t size, Extend extend) {
    std::size_t more = round_up(size + grain, page);
    void* fresh = extend(more);
    if (fresh == nullptr) return false;
    Block* block = last_;
    last_ = at(fresh, more - header_size);
    last_->size = 0;
    if (block == nullptr) {
      block = at(fresh, grain - header_size);
      block->size_before = 0;
      more -= grain;
    }
    set_size(block, more);
    release(&block->next);
    return true;
  }

  static constexpr std::size_t list_count = 8 * (8 * sizeof(std::size_t) - 3);

  Block* lists_[list_count] = {};
  Block* last_ = nullptr;
};

}  // namespace anima::web
