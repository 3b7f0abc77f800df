#include "shape/untangle/untangler.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/sort.hpp"
#include "core/spans.hpp"

namespace anima::detail {
namespace {

constexpr std::uint32_t traced = std::numeric_limits<std::uint32_t>::max();

}  // namespace

Untangler::Verdict Untangler::untangle(std::span<const Vec2> points,
                                       std::span<const std::uint32_t> ends, FillRule rule,
                                       const Crossings::Limits& limits, Polygons& out) {
  rule_ = rule;
  if (!crossings_.find(points, ends, limits)) return Verdict::dense;
  if (crossings_.any_touch()) return Verdict::touching;
  sort_cuts();
  const std::span<const Crossings::Side> sides = crossings_.sides();
  pieces_.resize(sides.size() + cuts_.size());
  for (std::uint32_t first = 0, last = 0; first < sides.size(); first = ++last) {
    while (sides[last].next != first) ++last;
    if (!cut_contour(first, last)) return Verdict::touching;
    if (crossings_.over_limits()) return Verdict::dense;
  }
  const auto all_have = [&](int winding) {
    return spans::all_of(pieces_, [&](const Piece& p) { return p.winding == winding; });
  };
  if (all_have(0) || all_have(-1)) return Verdict::simple;
  if (!turn_at_crossings()) return Verdict::touching;
  trace(out);
  return Verdict::untangled;
}

std::vector<Fate> Untangler::fates() const {
  std::vector<Fate> fates;
  if (!cuts_.empty()) return fates;
  for (std::uint32_t i = 0; i < pieces_.size(); ++i) {
    if (crossings_.sides()[i].next > i) continue;
    fates.push_back(!is_border(i) ? Fate::dropped : runs_forward(i) ? Fate::kept : Fate::reversed);
  }
  return fates;
}

/// A counting sort by side, then a sort of each side's few cuts.
void Untangler::sort_cuts() {
  const std::span<const Crossings::Crossing> crossings = crossings_.crossings();
  const auto count = static_cast<std::uint32_t>(2 * crossings.size());
  const auto side_of = [&](std::uint32_t place) { return crossings[place / 2].sides[place % 2]; };
  first_cuts_.assign(crossings_.sides().size() + 1, 0);
  cuts_.resize(count);
  piece_after_.resize(count);
  for (std::uint32_t place = 0; place < count; ++place) ++first_cuts_[side_of(place)];
  for (std::size_t i = 1; i < first_cuts_.size(); ++i) first_cuts_[i] += first_cuts_[i - 1];
  for (std::uint32_t place = 0; place < count; ++place) {
    cuts_[--first_cuts_[side_of(place)]] = {crossings[place / 2].shares[place % 2], place};
  }
  for (std::size_t i = 1; i < first_cuts_.size(); ++i) {
    sort_items(std::span{cuts_}.first(first_cuts_[i]).subspan(first_cuts_[i - 1]),
               [](const Cut& a, const Cut& b) { return a.share < b.share; });
  }
}

/// Makes the pieces of one contour's sides, each with its winding, and leads each to its neighbour.
/// False if the contour's top corner is a spike, which does not show which way it turns.
bool Untangler::cut_contour(std::uint32_t first, std::uint32_t last) {
  const std::span<const Crossings::Side> sides = crossings_.sides();
  const auto first_piece = [&](std::uint32_t side) { return side + first_cuts_[side]; };
  std::uint32_t top = first;
  std::uint32_t piece = first_piece(first);
  int winding = 0;
  for (std::uint32_t side = first; side <= last; ++side) {
    Vec2 from = sides[side].from;
    const Vec2 highest = sides[top].from;
    if (from.y < highest.y || (from.y == highest.y && from.x < highest.x)) top = side;
    for (std::uint32_t cut = first_cuts_[side]; cut < first_cuts_[side + 1]; ++cut) {
      const std::uint32_t place = cuts_[cut].place;
      const Crossings::Crossing& crossing = crossings_.crossings()[place / 2];
      pieces_[piece++] = {from, crossing.at, winding};
      piece_after_[place] = piece;
      from = crossing.at;
      winding += place % 2 == 0 ? crossing.step : -crossing.step;
    }
    pieces_[piece++] = {from, sides[side].to, winding};
  }

  // Just above its top corner a contour adds nothing to the winding of the others.
  const double turn = sides[top == first ? last : top - 1].turn(sides[top].to);
  if (turn == 0 || winding != 0) return false;
  const int at_top = crossings_.winding(sides[top].from, first, last) - (turn > 0 ? 0 : 1);
  const int shift = at_top - pieces_[first_piece(top)].winding;
  const std::uint32_t begin = first_piece(first);
  for (std::uint32_t i = begin; i < piece; ++i) {
    pieces_[i].winding += shift;
    const std::uint32_t after = i + 1 < piece ? i + 1 : begin;
    const std::uint32_t before = (i > begin ? i : piece) - 1;
    pieces_[i].next = runs_forward(i) ? after : before;
  }
  return true;
}

/// Leads the result around a corner at each crossing, so that it keeps to one patch of the inside.
/// False if the windings of the two sides disagree, as when rounding has put cuts out of order.
bool Untangler::turn_at_crossings() {
  const auto join = [&](std::uint32_t a, bool a_arrives, std::uint32_t b) {
    pieces_[a_arrives ? a : b].next = a_arrives ? b : a;
  };
  for (std::size_t place = 0; place < piece_after_.size(); place += 2) {
    const std::uint32_t a = piece_after_[place];
    const std::uint32_t b = piece_after_[place + 1];
    if (pieces_[a - 1].winding != pieces_[b].winding) return false;
    // Two of the four angles there have the middle winding: that between the pieces before it, and
    // that between the pieces after it.
    const int middle = std::max(pieces_[a].winding, pieces_[b].winding);
    if (rule_ == FillRule::evenodd && is_inside(middle)) {
      join(a - 1, runs_forward(a - 1), b - 1);
      join(a, !runs_forward(a), b);
    } else {
      join(a - 1, runs_forward(a - 1), b);
      join(b - 1, runs_forward(b - 1), a);
    }
  }
  return true;
}

void Untangler::trace(Polygons& out) {
  out.clear();
  out.points.reserve(pieces_.size());
  for (std::uint32_t first = 0; first < pieces_.size(); ++first) {
    if (pieces_[first].next == traced || !is_border(first)) continue;
    for (std::uint32_t i = first; pieces_[i].next != traced;) {
      Piece& piece = pieces_[i];
      if (piece.from != piece.to) out.points.push_back(runs_forward(i) ? piece.from : piece.to);
      i = std::exchange(piece.next, traced);
    }
    out.close();
  }
}

}  // namespace anima::detail
