// The SIMD twin of `add_noise` in kernels.cpp: it makes the knots of a chunk, turns them into
// cubics, and multiplies those by the carrier.

#if defined(ANIMA_SOUND_NOISE_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_SOUND_NOISE_INL_HPP
#undef ANIMA_SOUND_NOISE_INL_HPP
#else
#define ANIMA_SOUND_NOISE_INL_HPP
#endif

#include <hwy/highway.h>

#include "sound/kernels/phases-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::sound::HWY_NAMESPACE {

using KnotRow = std::array<float, chunk_frames + 2 * lanes>;

struct Knots {
  HWY_ALIGN KnotRow x;
  HWY_ALIGN KnotRow y;
};

HWY_NOINLINE inline void make_knots(std::uint32_t first, int count, float* x, float* y) {
  auto counters = hn::Iota(du, 0) + hn::Set(du, first);
  for (int k = 0; k < count; k += lanes, counters += hn::Set(du, lanes)) {
    auto bits = (counters ^ hn::ShiftRight<16>(counters)) * hn::Set(du, scramble_factors[0]);
    bits = (bits ^ hn::ShiftRight<13>(bits)) * hn::Set(du, scramble_factors[1]);
    bits ^= hn::ShiftRight<16>(bits);
    // As a signed number, an angle's bits are its turns from -1/2 to 1/2.
    const Floats turns = hn::ConvertTo(d, hn::BitCast(di, bits)) * all(0x1p-32f);
    Floats point[]{narrow_for_cosine(turns), narrow_for_sine(turns)};
    take_narrow_sines(point);
    hn::StoreU(point[0], d, x + k);
    hn::StoreU(point[1], d, y + k);
  }
}

/// One coordinate of the spline from each knot to the next, as a cubic in the way between them.
struct Cubics {
  HWY_INLINE Cubics(const float* knots, int count) {
    for (int k = 0; k < count; k += lanes) {
      const auto knot = [&](int ahead) HWY_ATTR { return hn::LoadU(d, knots + k + ahead); };
      const Floats square = hn::MulSub(knot(0) + knot(2), all(0.5f), knot(1));
      const Floats cube =
          hn::MulAdd(knot(3) - knot(0), all(1.f / 6), (knot(1) - knot(2)) * all(0.5f));
      hn::Store(hn::MulAdd(square, all(1.f / 3), knot(1)), d, terms[0].data() + k);
      hn::Store((knot(2) - knot(0)) * all(0.5f), d, terms[1].data() + k);
      hn::Store(square, d, terms[2].data() + k);
      hn::Store(cube, d, terms[3].data() + k);
    }
  }

  /// A vector of frames spans fewer knots than it has lanes, so a load and a shuffle do for a
  /// gather.
  [[nodiscard]] HWY_INLINE Floats at(int base, Ints knot, Floats t) const {
    const auto pick = hn::IndicesFromVec(d, knot - hn::Set(di, base));
    const auto term = [&](int power) HWY_ATTR {
      return hn::TableLookupLanes(hn::LoadU(d, terms[power].data() + base), pick);
    };
    return hn::MulAdd(hn::MulAdd(hn::MulAdd(term(3), t, term(2)), t, term(1)), t, term(0));
  }

  HWY_ALIGN std::array<KnotRow, 4> terms;
};

template <class Phase>
HWY_INLINE void add_band(const Band& band, const Phase& carrier, const Chunk& envelope,
                         Chunk& out) {
  const int count =
      static_cast<int>(hn::GetLane(at(band.position, all(chunk_frames - lanes)))) + lanes;
  Knots knots;
  make_knots(band.first_knot, count + lanes, knots.x.data(), knots.y.data());

  HWY_ALIGN std::array<std::int32_t, chunk_frames> knot_of;
  HWY_ALIGN Chunk way;
  for (int i = 0; i < chunk_frames; i += lanes) {
    const Floats position = at(band.position, frames_from(i));
    const Floats whole = hn::Floor(position);
    hn::Store(hn::NearestInt(whole), di, knot_of.data() + i);
    hn::Store(position - whole, d, way.data() + i);
  }

  const Cubics xs{knots.x.data(), count};
  const Cubics ys{knots.y.data(), count};
  for (int i = 0; i < chunk_frames; i += lanes) {
    const Ints knot = hn::Load(di, knot_of.data() + i);
    const Floats x = xs.at(knot_of[i], knot, load(way, i));
    const Floats y = ys.at(knot_of[i], knot, load(way, i));
    const Floats noise = hn::MulAdd(x, carrier.sin_from(i), y * carrier.cos_from(i));
    add_product(load(envelope, i), noise, out.data() + i);
  }
}

inline void add_noise(const Band& band, const Chunk& envelope, Chunk& out) {
  if (band.carrier.bend == 0) {
    add_band(band, SteadyPhase{band.carrier, {.gain = 1}}, envelope, out);
  } else {
    add_band(band, BentPhase{band.carrier}, envelope, out);
  }
}

}  // namespace anima::detail::sound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
