#include "asset/import/lottie/morph.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "asset/import/lottie/model/curves.hpp"
#include "asset/import/tree/keys.hpp"
#include "library/schema/limits.hpp"
#include "shape/path_data.hpp"

namespace anima::detail::art::lottie {
namespace {

constexpr std::size_t most_fitted_forms = 200;
/// What working out one vertex in one frame counts for, and what keeping it in a form does.
constexpr std::size_t steps_a_vertex = 100;
constexpr std::size_t steps_a_written_vertex = 2'000;

/// Six for each vertex of a `Mould`.
using Numbers = std::vector<float>;

/// A structure that all the frames of a morph fit into. A contour with too few vertices for it
/// repeats its last.
class Mould {
 public:
  explicit Mould(const std::vector<Contours>& shapes) : blank_(shapes.front()) {
    for (const Contours& shape : shapes) {
      for (std::size_t c = 0; c < blank_.size(); ++c) {
        if (shape[c].vertices.size() > blank_[c].vertices.size()) blank_[c] = shape[c];
      }
    }
    if (vertices() * 3 > max_outline_points)
      throw Refusal{PathDataReader::too_many_points().message()};
  }

  [[nodiscard]] std::size_t vertices() const { return count_vertices(blank_); }

  [[nodiscard]] Numbers numbers_of(const Contours& shape) const {
    Numbers numbers;
    numbers.reserve(vertices() * 6);
    for (std::size_t c = 0; c < blank_.size(); ++c) {
      const Contour contour = padded(shape[c], blank_[c].vertices.size());
      for (const Vertex& v : contour.vertices) {
        numbers.insert(numbers.end(), {v.point.x, v.point.y, v.in.x, v.in.y, v.out.x, v.out.y});
      }
    }
    return numbers;
  }

  [[nodiscard]] Contours shape_of(const Numbers& numbers) const {
    Contours shape = blank_;
    const float* n = numbers.data();
    for (Contour& contour : shape) {
      for (Vertex& vertex : contour.vertices) {
        vertex = {{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
        n += 6;
      }
    }
    return shape;
  }

 private:
  Contours blank_;
};

double largest_of(const Numbers& numbers) {
  float largest = 0;
  for (const float number : numbers) largest = std::max(largest, std::abs(number));
  return largest;
}

double dot_of(const Numbers& a, const Numbers& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

void add_scaled(Numbers& to, const Numbers& other, double factor) {
  for (std::size_t i = 0; i < to.size(); ++i) to[i] += other[i] * static_cast<float>(factor);
}

class PathBuilder {
 public:
  PathBuilder(const Site& site, const Morphing& morphing, bool even_odd)
      : site_(site), morphing_(morphing), path_{{}, {}, even_odd} {
    std::ranges::copy_if(morphing.inputs, std::back_inserter(inputs_), &Signal::moves);
  }

  void build() {
    if (inputs_.empty()) {
      const Contours shape = shape_at(0);
      const Mould mould({shape});
      site_.part().fills_extent = is_upright_rectangle(shape);
      path_.data = data_of(shape, false);
    } else if (!follow_keys()) {
      fit_forms();
    }
    if (path_.data.empty()) return site_.part().drop_shape();
    site_.part().shape = std::move(path_);
    site_.part().extent = extent_;
  }

 private:
  /// A shape that is far larger than the picture is not followed down to the noise of its floats.
  [[nodiscard]] double unseen() const {
    if (extent_.empty()) return site_.unseen;
    return std::max(site_.unseen, 5e-5 * std::max(length(extent_.min), length(extent_.max)));
  }

  Contours shape_at(double frame) {
    Contours shape = morphing_.at(frame);
    site_.timeline.charge(steps_a_vertex * (count_vertices(shape) + morphing_.inputs.size()));
    extent_.add(box_of(shape));
    return shape;
  }

  std::string data_of(const Contours& shape, bool every_side) const {
    site_.timeline.charge(steps_a_written_vertex * count_vertices(shape));
    return path_data(shape, decimals_for(site_.unseen), every_side);
  }

  void add_form(const Contours& shape, std::vector<Key> weights) {
    path_.forms.push_back(data_of(shape, true));
    site_.add_track({"form.key" + std::to_string(path_.forms.size()), std::move(weights), 4});
  }

  /// Whether mixing the shapes at the knots gives the shape at all frames between them.
  bool mixes_truly(std::span<const Knot> knots, const std::vector<Numbers>& shapes,
                   const Mould& mould) {
    const std::vector<double> frames = frames_of(inputs_);
    for (std::size_t i = 1; i < frames.size(); ++i) {
      for (const double share : {0.0, 0.23, 0.5, 0.81, 1.0}) {
        const double frame = std::lerp(frames[i - 1], frames[i], share);
        const auto [from, to, progress] = locate(knots, frame);
        Numbers error = mould.numbers_of(shape_at(frame));
        add_scaled(error, shapes[from], progress - 1);
        add_scaled(error, shapes[to], -progress);
        if (largest_of(error) > unseen()) return false;
      }
    }
    return true;
  }

  bool follow_keys() {
    const std::span<const Knot> knots =
        std::ranges::max_element(inputs_, {}, [](const Signal& input) {
          return input.knots().size();
        })->knots();
    if (knots.size() > max_forms || std::ranges::any_of(knots, &Knot::sampled)) return false;
    std::vector<Contours> keyed;
    for (const Knot& knot : knots) keyed.push_back(shape_at(knot.frame));
    const Mould mould(keyed);
    site_.timeline.charge(steps_a_vertex * mould.vertices() * keyed.size());
    std::vector<Numbers> shapes;
    shapes.reserve(keyed.size());
    for (const Contours& shape : keyed) shapes.push_back(mould.numbers_of(shape));
    if (!mixes_truly(knots, shapes, mould)) return false;

    std::map<Numbers, std::vector<std::size_t>> uses;
    for (std::size_t k = 0; k < shapes.size(); ++k) uses[shapes[k]].push_back(k);
    const Numbers& base = shapes[locate(knots, site_.timeline.first_frame()).from];
    for (std::size_t k = 0; k < shapes.size(); ++k) {
      const std::vector<std::size_t>& own = uses[shapes[k]];
      if (own.front() != k || shapes[k] == base) continue;
      const Signal weight = weight_of(knots, own);
      std::vector<Key> keys = site_.timeline.keys({&weight, 1}, unseen_trim * 4);
      if (keys.size() > 1 || keys.front().value[0] != 0)
        add_form(mould.shape_of(shapes[k]), std::move(keys));
    }
    path_.data = data_of(mould.shape_of(base), !path_.forms.empty());
    return true;
  }

  /// 1 at those knots, and 0 at their neighbours.
  static Signal weight_of(std::span<const Knot> knots, const std::vector<std::size_t>& own) {
    std::vector<Knot> weights;
    std::size_t next = 0;
    for (const std::size_t k : own) {
      for (next = std::max(next, k > 0 ? k - 1 : 0); next <= k + 1 && next < knots.size(); ++next) {
        weights.push_back({knots[next].frame, std::ranges::binary_search(own, next) ? 1.0 : 0.0,
                           knots[next].ease});
      }
    }
    return Signal(std::move(weights));
  }

  /// Each direction is what the directions before it leave of the frame that they fit worst, so
  /// they are at right angles, and a frame's weights are its dot products with them.
  std::vector<Numbers> directions_in(std::vector<Numbers> rests) {
    std::vector<Numbers> directions;
    while (true) {
      site_.timeline.charge(rests.size() * rests.front().size());
      const auto worst = std::ranges::max_element(rests, {}, largest_of);
      if (!(largest_of(*worst) > unseen())) return directions;
      if (directions.size() == most_fitted_forms) {
        if (largest_of(*worst) > 8 * unseen()) site_.omit("the finest motion of paths");
        return directions;
      }
      const Numbers& direction = directions.emplace_back(*worst);
      const double square = dot_of(direction, direction);
      for (Numbers& rest : rests) add_scaled(rest, direction, -dot_of(rest, direction) / square);
      std::erase_if(rests, [&](const Numbers& rest) { return !(largest_of(rest) > unseen()); });
      if (rests.empty()) return directions;
    }
  }

  void fit_forms() {
    extent_ = {};
    std::vector<Contours> samples;
    const std::size_t frames = site_.timeline.visit_frames(
        inputs_, [&](double frame) { samples.push_back(shape_at(frame)); });
    const Mould mould(samples);
    site_.timeline.charge(steps_a_vertex * mould.vertices() * frames);
    const Numbers base = mould.numbers_of(samples.front());
    const auto change_in = [&](const Contours& shape) {
      Numbers change = mould.numbers_of(shape);
      add_scaled(change, base, -1);
      return change;
    };
    std::vector<Numbers> changes;
    changes.reserve(samples.size());
    for (const Contours& shape : std::exchange(samples, {})) changes.push_back(change_in(shape));
    const std::vector<Numbers> directions = directions_in(std::move(changes));
    path_.data = data_of(mould.shape_of(base), !directions.empty());
    if (directions.empty()) return;

    // A weight is sampled as the furthest that it moves a point, so that one tolerance suits all.
    std::vector<double> reaches;
    std::vector<double> squares;
    for (const Numbers& direction : directions) {
      reaches.push_back(largest_of(direction));
      squares.push_back(dot_of(direction, direction));
    }
    const auto weigh = [&](double frame) {
      site_.timeline.charge(directions.size() * base.size());
      const Numbers change = change_in(shape_at(frame));
      std::vector<double> moves(directions.size());
      for (std::size_t j = 0; j < moves.size(); ++j)
        moves[j] = dot_of(change, directions[j]) / squares[j] * reaches[j];
      return moves;
    };
    const std::vector<Key> moves = site_.timeline.sample(weigh, inputs_, unseen());
    for (std::size_t j = 0; j < directions.size(); ++j) {
      std::vector<Key> weights;
      weights.reserve(moves.size());
      for (const Key& key : moves)
        weights.push_back({key.time, {key.value[j] / reaches[j]}, key.ease});
      Numbers form = base;
      add_scaled(form, directions[j], 1);
      add_form(mould.shape_of(form), fewest_keys(weights, unseen() / reaches[j]));
    }
  }

  const Site& site_;
  const Morphing& morphing_;
  /// Those that move.
  std::vector<Signal> inputs_;
  PathShape path_;
  /// Of all the frames that have been looked at.
  Box extent_;
};

}  // namespace

void build_path(const Site& site, const Morphing& morphing, bool even_odd) {
  PathBuilder(site, morphing, even_odd).build();
}

}  // namespace anima::detail::art::lottie
