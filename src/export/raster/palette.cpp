#include "export/raster/palette.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <tuple>

namespace anima::exports {
namespace {

/// How much an error in red, green and blue counts.
constexpr std::array<int, 3> weights{3, 4, 2};
constexpr int refinements = 5;
constexpr unsigned cache_bits = 16;

struct Sample {
  std::array<std::uint8_t, 3> color;
  double weight;
};

/// The sums from which a set of samples' mean and spread follow.
struct Moments {
  double weight = 0;
  std::array<double, 3> sum{};

  void add(const Sample& sample) {
    weight += sample.weight;
    for (std::size_t c = 0; c < 3; ++c) sum[c] += sample.weight * sample.color[c];
  }

  /// A set's squared error about its mean is a constant less this.
  [[nodiscard]] double merit() const {
    double total = 0;
    for (std::size_t c = 0; c < 3; ++c) total += weights[c] * sum[c] * sum[c];
    return total / weight;
  }

  [[nodiscard]] Rgba mean() const {
    const auto level = [&](std::size_t c) { return std::uint8_t(std::lround(sum[c] / weight)); };
    return {level(0), level(1), level(2), 255};
  }
};

/// A set of samples, and the cut across one channel that would lower its error most.
struct Box {
  explicit Box(std::span<Sample> members) : samples(members) {
    for (const Sample& sample : samples) all.add(sample);
    for (std::size_t c = 0; c < 3; ++c) try_cuts(c);
  }

  void try_cuts(std::size_t across) {
    std::array<Moments, 256> levels{};
    for (const Sample& sample : samples) levels[sample.color[across]].add(sample);
    Moments below;
    for (std::size_t level = 0; level < levels.size(); ++level) {
      if (levels[level].weight == 0) continue;
      if (below.weight > 0) {
        Moments above{all.weight - below.weight};
        for (std::size_t c = 0; c < 3; ++c) above.sum[c] = all.sum[c] - below.sum[c];
        const double won = below.merit() + above.merit() - all.merit();
        if (won > gain) std::tie(gain, channel, cut) = std::tuple(won, across, level);
      }
      below.weight += levels[level].weight;
      for (std::size_t c = 0; c < 3; ++c) below.sum[c] += levels[level].sum[c];
    }
  }

  std::span<Sample> samples;
  Moments all;
  double gain = 0;
  std::size_t channel = 0;
  std::size_t cut = 0;
};

std::vector<Rgba> split_into_boxes(std::span<Sample> samples, std::size_t count) {
  std::vector<Box> boxes{Box{samples}};
  while (boxes.size() < count) {
    Box& best = *std::ranges::max_element(boxes, {}, &Box::gain);
    if (best.gain == 0) break;
    const std::span<Sample> whole = best.samples;
    const auto middle = std::partition(whole.begin(), whole.end(), [&](const Sample& sample) {
      return sample.color[best.channel] < best.cut;
    });
    best = Box{{whole.begin(), middle}};
    boxes.emplace_back(std::span{middle, whole.end()});
  }
  std::vector<Rgba> means(boxes.size());
  std::ranges::transform(boxes, means.begin(), [](const Box& box) { return box.all.mean(); });
  return means;
}

/// A step of k-means: each entry past the first `pinned` moves to the mean of what it stands for.
void refine(std::span<Rgba> palette, std::size_t pinned, std::span<const Sample> samples) {
  const NearestColor nearest{palette};
  std::vector<Moments> members(palette.size());
  for (const Sample& sample : samples) {
    members[nearest(sample.color[0], sample.color[1], sample.color[2])].add(sample);
  }
  for (std::size_t i = pinned; i < palette.size(); ++i) {
    if (members[i].weight > 0) palette[i] = members[i].mean();
  }
}

}  // namespace

void count_colors(const Image& image, std::size_t first, std::size_t stride, Census& census) {
  std::uint32_t last = 0;
  std::uint32_t* count = nullptr;
  for (std::size_t i = first; i < image.pixels.size(); i += stride) {
    const Rgba color = unpack(image.pixels[i]);
    if (color.a < 128) continue;
    const std::uint32_t pixel = pack({color.r, color.g, color.b, 255});
    if (count == nullptr || pixel != last) count = &census[pixel];
    last = pixel;
    ++*count;
  }
}

std::vector<Rgba> choose_palette(const Census& census, std::size_t most) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> counts(census.begin(), census.end());
  std::ranges::sort(counts);
  std::uint64_t total = 0;
  for (const auto& [pixel, count] : counts) total += count;

  std::vector<Rgba> palette;
  std::vector<Sample> samples;
  for (const auto& [pixel, count] : counts) {
    const Rgba color = unpack(pixel);
    if (counts.size() <= most || count * std::uint64_t{most} > total * 4) {
      palette.push_back(color);
    } else {
      samples.push_back({{color.r, color.g, color.b}, static_cast<double>(count)});
    }
  }
  if (samples.empty()) return palette.empty() ? std::vector{Rgba{0, 0, 0, 255}} : palette;

  const std::size_t pinned = palette.size();
  for (const Rgba mean : split_into_boxes(samples, most - pinned)) palette.push_back(mean);
  for (int i = 0; i < refinements; ++i) refine(palette, pinned, samples);
  return palette;
}

NearestColor::NearestColor(std::span<const Rgba> palette) {
  for (const Rgba color : palette) {
    entries_.push_back({color.r, color.g, color.b, static_cast<std::uint8_t>(entries_.size())});
  }
  std::ranges::sort(entries_, {},
                    [](const Entry& entry) { return std::pair(entry.g, entry.index); });
}

// Searches outward from the same green, until green alone is further off than the best so far.
std::uint8_t NearestColor::operator()(int r, int g, int b) const {
  int least = INT_MAX;
  std::uint8_t best = 0;
  const auto consider = [&](const Entry& entry) {
    const int green = weights[1] * (entry.g - g) * (entry.g - g);
    const int error = green + weights[0] * (entry.r - r) * (entry.r - r) +
                      weights[2] * (entry.b - b) * (entry.b - b);
    if (error < least) std::tie(least, best) = std::pair(error, entry.index);
    return green < least;
  };
  const auto start = std::ranges::lower_bound(entries_, g, {}, &Entry::g);
  for (auto up = start; up != entries_.end() && consider(*up);) ++up;
  for (auto down = start; down != entries_.begin() && consider(down[-1]);) --down;
  return best;
}

Ditherer::Ditherer(std::span<const Rgba> palette)
    : palette_(palette), nearest_(palette), cache_(1U << cache_bits, mix_for(0)) {}

Ditherer::Mix Ditherer::mix_for(std::uint32_t pixel) const {
  const Rgba color = unpack(pixel);
  Mix mix{.pixel = pixel, .near = nearest_(color.r, color.g, color.b)};
  const Rgba near = palette_[mix.near];
  const std::array<int, 3> miss{color.r - near.r, color.g - near.g, color.b - near.b};
  // A miss of one level cannot be seen, and leaving it flat keeps the file small.
  if (std::ranges::all_of(miss, [](int off) { return std::abs(off) <= 1; })) return mix;

  mix.far = nearest_(color.r + 2 * miss[0], color.g + 2 * miss[1], color.b + 2 * miss[2]);
  const Rgba far = palette_[mix.far];
  const std::array<int, 3> step{far.r - near.r, far.g - near.g, far.b - near.b};
  int along = 0;
  int length = 0;
  for (std::size_t c = 0; c < 3; ++c) {
    along += weights[c] * miss[c] * step[c];
    length += weights[c] * step[c] * step[c];
  }
  if (along > 0) mix.share = static_cast<std::uint8_t>(16 * along / length);
  return mix;
}

std::uint8_t Ditherer::index(std::uint32_t pixel, int x, int y) {
  static constexpr std::array<std::uint8_t, 16> bayer{0, 8,  2, 10, 12, 4, 14, 6,
                                                      3, 11, 1, 9,  15, 7, 13, 5};
  Mix& mix = cache_[(pixel * 0x9e3779b1U) >> (32 - cache_bits)];
  if (mix.pixel != pixel) mix = mix_for(pixel);
  return mix.share > bayer[static_cast<std::size_t>(y % 4 * 4 + x % 4)] ? mix.far : mix.near;
}

}  // namespace anima::exports
