#include "render/mesh/tessellation_cache.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <new>

#include "core/prefetch.hpp"
#include "core/spans.hpp"
#include "render/mesh/outline_identity.hpp"

namespace anima::detail {
namespace {

/// The least holds about a hundred figures, for a mesh that is built of many small lists in turn.
constexpr std::size_t min_capacity = std::size_t{2} << 20U;
constexpr std::size_t max_capacity = std::size_t{64} << 20U;
/// No entry takes less, which bounds their number.
constexpr std::size_t least_entry_bytes = 256;
constexpr std::size_t line_bytes = 64;
/// Past so many lines, the processor has noticed the stream and fetches ahead by itself.
constexpr std::size_t max_prefetched_lines = 64;

using KeyWords = std::array<std::uint64_t, 4>;

std::uint64_t hash_of(const TessellationKey& key) {
  const auto [outline, size, shear, fill] = bit_cast<KeyWords>(key);
  return hash_together(outline + size, shear ^ std::rotl(fill, 13));
}

std::uint16_t tag_of(std::uint64_t hash) { return static_cast<std::uint16_t>(hash >> 48U); }

}  // namespace

TessellationCache::Entry& TessellationCache::at(std::size_t offset) const {
  return *std::launder(reinterpret_cast<Entry*>(&pool_[offset]));
}

void TessellationCache::begin_build() {
  if (!pool_) grow(min_capacity);
  if (size_ + peak_ > capacity_) evict();
  ++build_;
  in_use_ = 0;
  full_ = false;
}

// With this much, eviction down to a half keeps the last build and leaves room for a whole new one.
void TessellationCache::end_build() {
  peak_ = std::max(peak_, in_use_);
  grow(3 * peak_);
}

TessellationCache::Hint TessellationCache::hint(const TessellationKey& key) const {
  const std::uint64_t hash = hash_of(key);
  for (std::size_t i = hash;; ++i) {
    const Slot slot = slots_[i & (slots_.size() - 1)];
    if (slot.lines == 0 || slot.tag == tag_of(hash)) {
      return {slot.offset, slot.lines, slot.adjustable_fringe};
    }
  }
}

void TessellationCache::prefetch_slot(const TessellationKey& key) const {
  detail::prefetch(&slots_[hash_of(key) & (slots_.size() - 1)]);
}

void TessellationCache::prefetch(const Hint& hint) const {
  for (std::size_t i = 0; i < hint.lines; ++i)
    detail::prefetch(&pool_[hint.offset + i * line_bytes]);
}

const TessellationCache::Entry* TessellationCache::find(const TessellationKey& key) {
  const std::uint64_t hash = hash_of(key);
  for (std::size_t i = hash;; ++i) {
    const Slot slot = slots_[i & (slots_.size() - 1)];
    if (slot.lines == 0) return nullptr;
    if (slot.tag != tag_of(hash)) continue;
    Entry& entry = at(slot.offset);
    if (bit_cast<KeyWords>(entry.key) != bit_cast<KeyWords>(key)) continue;
    in_use_ += entry.used == build_ ? 0 : entry.bytes;
    entry.used = build_;
    return &entry;
  }
}

const TessellationCache::Entry* TessellationCache::add(const TessellationKey& key,
                                                       const Tessellation& tessellation) {
  const std::size_t blocks = blocks_for(tessellation.vertex_count);
  const std::size_t indices = blocks_for(tessellation.index_count) * block_size;
  const std::size_t bytes =
      std::max(least_entry_bytes,
               sizeof(Entry) + blocks * sizeof(VertexBlock) + indices * sizeof(std::uint32_t));
  full_ = full_ || size_ + bytes > max_capacity;
  if (full_) return nullptr;
  grow(size_ + bytes);
  auto* const entry =
      new (&pool_[size_]) Entry{.key = key,
                                .to_outline = key.level.matrix().inverse(),
                                .vertex_count = tessellation.vertex_count,
                                .index_count = tessellation.index_count,
                                .bytes = static_cast<std::uint32_t>(bytes),
                                .used = build_,
                                .adjustable_fringe = tessellation.adjustable_fringe};
  VertexBlock* const end = std::uninitialized_copy_n(tessellation.blocks, blocks,
                                                     reinterpret_cast<VertexBlock*>(entry + 1));
  std::uninitialized_copy_n(tessellation.indices, indices, reinterpret_cast<std::uint32_t*>(end));
  link(size_);
  size_ += bytes;
  in_use_ += bytes;
  if (2 * ++entry_count_ > slots_.size()) relink();
  return entry;
}

void TessellationCache::grow(std::size_t wanted) {
  wanted = std::min(wanted, max_capacity);
  if (wanted <= capacity_) return;
  capacity_ = std::bit_ceil(wanted);
  decltype(pool_) larger(new std::byte[capacity_]);
  if (size_ > 0) std::memcpy(larger.get(), pool_.get(), size_);
  pool_ = std::move(larger);
  slots_.reserve(4 * capacity_ / least_entry_bytes);
  relink();
}

/// Keeps the last build's entries, and as many of the next youngest as fill half of the pool.
void TessellationCache::evict() {
  // Ages are grouped by their number of bits.
  const auto age_of = [&](const Entry& entry) { return std::bit_width(build_ - entry.used); };
  std::array<std::size_t, 34> bytes_by_age{};
  for (std::size_t offset = 0; offset < size_; offset += at(offset).bytes) {
    bytes_by_age[age_of(at(offset))] += at(offset).bytes;
  }
  std::size_t oldest = 0;
  for (std::size_t kept = bytes_by_age[0]; oldest < 32; ++oldest) {
    kept += bytes_by_age[oldest + 1];
    if (kept > capacity_ / 2) break;
  }
  const std::size_t end = size_;
  size_ = 0;
  entry_count_ = 0;
  for (std::size_t offset = 0, bytes = 0; offset < end; offset += bytes) {
    bytes = at(offset).bytes;
    if (static_cast<std::size_t>(age_of(at(offset))) > oldest) continue;
    if (size_ != offset) std::memmove(&pool_[size_], &pool_[offset], bytes);
    size_ += bytes;
    ++entry_count_;
  }
  relink();
}

void TessellationCache::link(std::size_t offset) {
  const Entry& entry = at(offset);
  const std::uint64_t hash = hash_of(entry.key);
  std::size_t i = hash & (slots_.size() - 1);
  while (slots_[i].lines != 0) i = (i + 1) & (slots_.size() - 1);
  const std::size_t lines =
      std::min<std::size_t>((entry.bytes - 1) / line_bytes + 1, max_prefetched_lines);
  slots_[i] = {static_cast<std::uint32_t>(offset), tag_of(hash), static_cast<std::uint8_t>(lines),
               entry.adjustable_fringe};
}

void TessellationCache::relink() {
  slots_.assign(std::bit_ceil(2 * entry_count_ + 2), {});
  for (std::size_t offset = 0; offset < size_; offset += at(offset).bytes) link(offset);
}

}  // namespace anima::detail
