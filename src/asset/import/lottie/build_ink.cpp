#include "asset/import/lottie/build_ink.hpp"

#include <algorithm>
#include <cmath>

#include "asset/import/tree/keys.hpp"
#include "asset/import/tree/stops.hpp"
#include "figure/model/sorted_indices.hpp"
#include "library/schema/limits.hpp"

namespace anima::detail::art::lottie {
namespace {

/// An offset, and then red, green, blue and alpha.
using StopSignals = std::array<Signal, 5>;

/// Lottie keeps a gradient's colours and alphas apart. This has a stop wherever either has one.
std::vector<Key> merged_stops(const Ramp& ramp, double frame) {
  std::vector<Key> colors;
  std::vector<Key> alphas;
  const auto at = [&](std::size_t i) { return ramp.numbers[i](frame); };
  const auto after = [](const std::vector<Key>& keys, double offset) {
    return std::clamp(offset, keys.empty() ? 0 : keys.back().time, 1.0);
  };
  for (std::size_t i = 0; i < ramp.colors * 4; i += 4)
    colors.push_back({after(colors, at(i)), {at(i + 1), at(i + 2), at(i + 3)}});
  for (std::size_t i = ramp.colors * 4; i + 1 < ramp.numbers.size(); i += 2)
    alphas.push_back({after(alphas, at(i)), {at(i + 1)}});
  std::vector<Key> stops;
  for (const Key& color : colors) {
    stops.push_back(color);
    stops.back().value.push_back(value_at(alphas, color.time)[0]);
  }
  for (const Key& alpha : alphas) {
    stops.push_back({alpha.time, value_at(colors, alpha.time)});
    stops.back().value.push_back(alpha.value[0]);
  }
  sort_stably(stops, [](const Key& a, const Key& b) { return a.time < b.time; });
  return stops;
}

std::vector<StopSignals> stops_of(const Site& site, const Ramp& ramp) {
  const std::vector<Signal>& n = ramp.numbers;
  const std::size_t alphas = n.size() / 2 - ramp.colors * 2;
  std::vector<double> frames = frames_of(n);
  frames.push_back(0);
  site.timeline.charge(frames.size() * n.size() * n.size() * 20);
  bool in_step = alphas == 0 || alphas == ramp.colors;
  for (std::size_t i = 0; i < alphas && in_step; ++i) {
    in_step = std::ranges::all_of(frames, [&](double frame) {
      return std::abs(n[i * 4](frame) - n[ramp.colors * 4 + i * 2](frame)) < unseen_share;
    });
  }
  std::vector<StopSignals> stops(in_step ? ramp.colors : ramp.colors + alphas);
  for (std::size_t i = 0; i < stops.size(); ++i) {
    if (in_step) {
      stops[i] = {n[i * 4], n[i * 4 + 1], n[i * 4 + 2], n[i * 4 + 3],
                  alphas > 0 ? n[ramp.colors * 4 + i * 2 + 1] : 1};
      continue;
    }
    for (std::size_t k = 0; k < 5; ++k) {
      stops[i][k] = Signal::from(n, [&ramp, &site, i, k](double frame) {
        site.timeline.charge(ramp.numbers.size() * 50);
        const Key stop = merged_stops(ramp, frame)[i];
        return k == 0 ? stop.time : stop.value[k - 1];
      });
    }
  }
  return stops;
}

Signal2 focus_of(const Ramp& ramp) {
  const auto at = [&ramp](double frame) {
    const auto reach = static_cast<float>(std::clamp(ramp.highlight(frame), -0.99, 0.99));
    const Affine turn = Affine::rotate(static_cast<float>(ramp.highlight_angle(frame)));
    return ramp.from(frame) + turn * (ramp.to(frame) - ramp.from(frame)) * reach;
  };
  const std::array inputs{ramp.from.x, ramp.from.y,    ramp.to.x,
                          ramp.to.y,   ramp.highlight, ramp.highlight_angle};
  return {Signal::from(inputs, [at](double frame) { return at(frame).x; }),
          Signal::from(inputs, [at](double frame) { return at(frame).y; })};
}

Paint build_ramp(const Site& site, const Ramp& ramp, const std::string& key, double opacity) {
  const auto point = [&](const char* name, const Signal2& signal) {
    return Vec2{static_cast<float>(
                    site.animate(key + name + "_x", signal.x, Combine::replace, site.unseen)),
                static_cast<float>(
                    site.animate(key + name + "_y", signal.y, Combine::replace, site.unseen))};
  };
  PlacedRamp placed{ramp.radial, point(".from", ramp.from), point(".to", ramp.to)};
  if (ramp.radial && !ramp.highlight.is(0)) placed.focus = point(".focus", focus_of(ramp));
  const double first = site.timeline.first_frame();
  std::vector<StopSignals> stops = stops_of(site, ramp);
  if (stops.size() > max_stops && std::ranges::any_of(ramp.numbers, &Signal::moves)) {
    site.omit("the motion of gradients with very many stops");
    for (StopSignals& stop : stops)
      std::ranges::transform(stop, stop.begin(), [&](const Signal& each) { return each(first); });
  }
  for (StopSignals& stop : stops) {
    const std::string number = std::to_string(placed.stops.size());
    stop[4] = stop[4] * opacity;
    const double offset =
        site.animate(key + ".offset." + number, stop[0], Combine::replace, unseen_share / 4);
    placed.stops.push_back(
        {std::clamp(offset, placed.stops.empty() ? 0 : placed.stops.back().offset, 1.0),
         site.animate(key + ".stop." + number, std::span(stop).subspan<1>())});
  }
  if (placed.stops.size() == 1) placed.stops.push_back({1, placed.stops.front().color});
  if (!thin_out(placed.stops)) site.omit("the finest steps of gradients");
  return placed;
}

/// Whether a matte of this paint lets all through.
bool is_solid_matte(const Site& site, const Ink& ink) {
  const auto is_full = [](const Signal& signal) {
    return signal.range().first > 1 - 4 * unseen_share;
  };
  const bool by_light = site.use == Use::light_matte;
  if (const Rgb* color = std::get_if<Rgb>(&ink.paint))
    return !by_light || std::ranges::all_of(*color, is_full);
  return std::ranges::all_of(
      stops_of(site, std::get<Ramp>(ink.paint)), [&](const StopSignals& stop) {
        return std::all_of(stop.begin() + (by_light ? 1 : 4), stop.end(), is_full);
      });
}

Paint build_paint(const Site& site, const Ink& ink) {
  if (ink.opacity.moves() || site.use != Use::picture) site.fade(ink.opacity);
  if (site.use != Use::picture) {
    if (!is_solid_matte(site, ink)) site.omit("the soft shades of masks and mattes");
    return mask_white;
  }
  const double opacity = ink.opacity.moves() ? 1 : ink.opacity(0);
  if (const Ramp* ramp = std::get_if<Ramp>(&ink.paint); ramp != nullptr && site.flood == nullptr) {
    return build_ramp(site, *ramp, ink.line ? "stroke_gradient" : "gradient", opacity);
  }
  const auto& [red, green, blue] = site.flood != nullptr ? *site.flood : std::get<Rgb>(ink.paint);
  return site.animate(ink.line ? "stroke" : "fill",
                      std::array<Signal, 4>{red, green, blue, opacity});
}

}  // namespace

void build_ink(const Site& site, const Ink& ink) {
  site.blend(ink.blend);
  Paint paint = build_paint(site, ink);
  if (!ink.line) {
    site.part().fill = std::move(paint);
    return;
  }
  const Line& line = *ink.line;
  Stroke stroke{
      std::move(paint),
      std::max(site.animate("stroke_width", line.width, Combine::multiply, site.unseen / 4), 0.0),
      line.cap, line.join, line.miter_limit};
  for (const Signal& run : line.dash) stroke.dash.push_back(run(site.timeline.first_frame()));
  if (std::ranges::any_of(line.dash, &Signal::moves)) site.omit("changes in the lengths of dashes");
  if (stroke.dash.size() > max_dash_lengths) {
    site.omit("the ends of very long dash patterns");
    stroke.dash.resize(max_dash_lengths);
  }
  if (std::ranges::any_of(stroke.dash, [](double run) { return run < 0; }) ||
      std::ranges::all_of(stroke.dash, [&](double run) { return run < site.unseen / 4; })) {
    stroke.dash.clear();
  } else {
    stroke.dash_offset = site.animate("dash_offset", line.dash_offset, Combine::add, site.unseen);
  }
  Part& part = site.part();
  part.stroke = std::move(stroke);
  part.extent = part.extent.grown(static_cast<float>(line.width.largest() / 2));
  part.fills_extent = false;
}

}  // namespace anima::detail::art::lottie
