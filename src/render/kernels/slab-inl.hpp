// Where the cells of a shape lie in memory. walk-inl.hpp fills them, and sweep-inl.hpp reads them.
//
// A small shape's cells lie row by row. A large one's lie tile by tile, since its sides pass
// through few of them: each tile is then whole cache lines, and one mark says whether to look at
// it.

#if defined(ANIMA_RENDER_SLAB_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_RENDER_SLAB_INL
#undef ANIMA_RENDER_SLAB_INL
#else
#define ANIMA_RENDER_SLAB_INL
#endif

#include <algorithm>
#include <bit>
#include <cstring>

#include "render/kernels/fill_kernel.hpp"
#include "render/kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::raster::HWY_NAMESPACE {

/// A strip is a column of vectors, and a tile is `tile_rows` of one.
inline constexpr int tile_cells = tile_rows * lanes;
/// This many strips have their marks read as the bits of one word.
inline constexpr int group_strips = 64;

/// The cells of some rows of a shape. The first vector of the row below them is spare.
struct Slab {
  [[nodiscard]] int strips() const { return columns / lanes; }

  std::uint32_t* cells = nullptr;
  /// Null for simple contours. Others are walked into these, and `apply_rule` makes their `cells`.
  std::uint64_t* wide_cells = nullptr;
  /// A byte for each tile: 1 if a side passes through it. Null for a small shape, which has no
  /// tiles.
  std::uint8_t* touched = nullptr;
  int left = 0;
  int top = 0;
  int columns = 0;
  int rows = 0;
};

/// The walk names a cell in a tiled slab by a word: twice its row in the high half, and its column
/// in the low.
inline constexpr int tiled_row_step = 2 << 16;

/// Turns such names into places among the cells. Both halves, and what they are multiplied by, must
/// fit 16 signed bits on the widest surface: hence the doubled row, and columns counted from 2^15.
class TileOrder {
 public:
  HWY_INLINE explicit TileOrder(const Slab& slab)
      : corner_(pair(-lanes, -2 * tile_rows)),
        within_(pair(1, lanes / 2)),
        between_(pair(tile_rows - 1, (slab.columns - lanes) / 2)) {}

  [[nodiscard]] HWY_INLINE Words place_of(Words name) const {
    const Halves both = hn::Xor(as_halves(name), pair(middle, 0));
    auto more = hn::Zero(di);
    auto sum = hn::ReorderWidenMulAccumulate(di, both, within_, hn::Zero(di), more);
    sum = hn::ReorderWidenMulAccumulate(di, hn::And(both, corner_), between_, sum, more);
    return as_words(hn::RearrangeToOddPlusEven(sum, more) + hn::Set(di, middle * tile_rows));
  }

 private:
  static constexpr int middle = 1 << 15;

  static HWY_INLINE Halves pair(int column, int row) {
    return as_halves(hn::Set(du, static_cast<std::uint32_t>(row) << 16 | (column & 0xffff)));
  }

  Halves corner_;
  Halves within_;
  Halves between_;
};

/// A bit for each tile that is marked, of the group of strips from `first` on in that row of tiles.
HWY_INLINE std::uint64_t touched_tiles(const Slab& slab, int tile_row, int first) {
  constexpr hn::Repartition<std::uint8_t, decltype(df)> bytes;
  constexpr int step = 4 * lanes;
  const std::uint8_t* const marks = slab.touched + std::ptrdiff_t{tile_row} * slab.strips() + first;
  std::uint8_t bits[16] = {};
  for (int i = 0; i < group_strips; i += step) {
    hn::StoreMaskBits(bytes, hn::LoadU(bytes, marks + i) != hn::Zero(bytes), bits + i / 8);
  }
  std::uint64_t word = 0;
  std::memcpy(&word, bits, sizeof word);
  return word & ~std::uint64_t{0} >> std::max(first + group_strips - slab.strips(), 0);
}

}  // namespace anima::detail::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
