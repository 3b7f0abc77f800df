// Adds the pieces that a walk (walk-inl.hpp) cuts sides into to their cells, lane by lane.

#if defined(ANIMA_RENDER_SCATTER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_RENDER_SCATTER_INL
#undef ANIMA_RENDER_SCATTER_INL
#else
#define ANIMA_RENDER_SCATTER_INL
#endif

#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include "render/kernels/slab-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::raster::HWY_NAMESPACE {

/// A vector of pieces: the place of each one's cell, and what to add there.
template <class Cell>
struct alignas(64) Pieces {
  HWY_INLINE void set(Words new_places, Words new_amounts) {
    hn::Store(new_places, du, places);
    if constexpr (is_wide) {
      // Each half is widened, with its sign.
      constexpr hn::Repartition<Cell, decltype(df)> wide;
      const auto both = hn::BitCast(di, new_amounts);
      const auto width = hn::ShiftRight<16>(hn::ShiftLeft<16>(both));
      const auto missed = hn::ShiftRight<16>(both);
      hn::Store(hn::BitCast(wide, hn::InterleaveLower(di, width, missed)), wide, amounts);
      hn::Store(hn::BitCast(wide, hn::InterleaveUpper(di, width, missed)), wide,
                amounts + lanes / 2);
    } else {
      hn::Store(new_amounts, du, amounts);
    }
  }

  /// Calls `visit(place, amount)` for each. Words are read two at a time, which saves loads.
  template <class Visit>
  HWY_INLINE void for_each(const Visit& visit) const {
    for (int lane = 0; lane < lanes; lane += 2) {
      const std::uint64_t two = pair_at(places + lane);
      if constexpr (is_wide) {
        // Interleaving works on each four lanes apart.
        const Cell* const pair = amounts + lane % 4 / 2 * (lanes / 2) + lane / 4 * 2;
        visit(static_cast<std::uint32_t>(two), pair[0]);
        visit(two >> 32, pair[1]);
      } else {
        const std::uint64_t pair = pair_at(amounts + lane);
        visit(static_cast<std::uint32_t>(two), static_cast<Cell>(pair));
        visit(two >> 32, static_cast<Cell>(pair >> 32));
      }
    }
  }

  HWY_INLINE static std::uint64_t pair_at(const std::uint32_t* words) {
    std::uint64_t pair = 0;
    std::memcpy(&pair, words, sizeof pair);
    return pair;
  }

  static constexpr bool is_wide = sizeof(Cell) > sizeof(std::uint32_t);

  std::uint32_t places[lanes];
  Cell amounts[lanes];
};

/// Each vector of pieces is added two steps after it was made. By then it is in memory, and adding
/// it keeps the scalar half of the processor busy while the walk has the other.
template <class Cell, bool tiled>
class Scatter {
 public:
  HWY_INLINE Scatter(const Slab& slab, Cell* cells, Words spares,
                     std::array<Pieces<Cell>, 2>& waiting)
      : order_(slab),
        cells_(cells),
        touched_(slab.touched),
        older_(&waiting[0]),
        newer_(&waiting[1]) {
    for (Pieces<Cell>& pieces : waiting) pieces.set(place_of(spares), hn::Zero(du));
  }

  HWY_INLINE void add(Words names, Words amounts) {
    add_to_cells(*older_);
    older_->set(place_of(names), amounts);
    std::swap(older_, newer_);
  }

  HWY_INLINE void finish() {
    add_to_cells(*older_);
    add_to_cells(*newer_);
  }

 private:
  [[nodiscard]] HWY_INLINE Words place_of(Words names) const {
    return tiled ? order_.place_of(names) : names;
  }

  HWY_INLINE void add_to_cells(const Pieces<Cell>& pieces) const {
    pieces.for_each([this](std::uint64_t place, Cell amount) {
      cells_[place] += amount;
      if constexpr (tiled) touched_[place / tile_cells] = 1;
    });
  }

  TileOrder order_;
  Cell* cells_;
  std::uint8_t* touched_;
  Pieces<Cell>* older_;
  Pieces<Cell>* newer_;
};

}  // namespace anima::detail::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
