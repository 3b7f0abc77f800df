#include "render/layers/layer_painter.hpp"

#include <algorithm>
#include <cstdint>

#include "render/layers/pixel_rows.hpp"
#include "render/layers/placed_paint.hpp"

namespace anima::detail {
namespace {

/// Some pixels to draw in. A canvas starts at column 0, so items are moved to it.
struct Target {
  [[nodiscard]] int width() const { return canvas.band.right; }
  [[nodiscard]] std::size_t row_bytes() const {
    return static_cast<std::size_t>(width()) * (canvas.grey ? sizeof(Grey) : sizeof(Rgba));
  }
  [[nodiscard]] std::uint8_t* bytes(int y) const {
    return canvas.grey ? canvas.row<Grey>(y) : reinterpret_cast<std::uint8_t*>(canvas.row<Rgba>(y));
  }

  /// It may have no rows.
  [[nodiscard]] Target cropped(const PixelBox& box) const {
    Target part = *this;
    part.left = std::clamp(box.left, left, left + width());
    const int columns = std::min(box.right, left + width()) - part.left;
    const int top = std::max(box.top, canvas.band.top);
    part.canvas.band = {0, top, columns,
                        columns > 0 ? std::min(box.bottom, canvas.band.bottom) : top};
    part.canvas.pixels = bytes(canvas.first_row) + (part.left - left) * (canvas.grey ? 1 : 4);
    return part;
  }

  /// The same place on the surface, in other memory.
  [[nodiscard]] Target in(void* pixels, bool grey) const {
    Target other = *this;
    other.canvas = {pixels, width(), canvas.height, canvas.band, canvas.band.top, grey};
    return other;
  }

  template <class Visit>
  void for_each_row(Visit visit) const {
    for (int y = canvas.band.top; y < canvas.band.bottom; ++y) visit(y);
  }

  Canvas canvas;
  /// The surface's column that the canvas starts at.
  int left = 0;
  /// How many levels of memory are in use around it.
  std::size_t depth = 0;
};

class LayerPainter {
 public:
  LayerPainter(int capacity, LayerMemory& memory, ItemPainter& painter, Passes& passes)
      : capacity_(capacity), memory_(memory), painter_(painter), passes_(passes) {}

  /// `fade` is the opacity of groups that hold no more than one item.
  void paint(const ListRange& range, const Target& target, float fade = 1) {
    range.for_each_child(
        [&](std::span<const DrawItem> items) {
          if (target.left == 0 && fade == 1) return passes_.draw(items, target.canvas, painter_);
          for (const DrawItem& item : items) paint_item(item, nullptr, target, fade);
        },
        [&](const DrawItem& item, const DrawStep& step) {
          if (step.blend == BlendMode::normal) return paint_item(item, step.gradient, target, fade);
          if (!is_painted(item)) return;
          const PixelBox box = pixels_of(item, {0, 0, max_surface_side, max_surface_side});
          isolate(target.cropped(box), step.blend, 1,
                  [&](const Target& layer) { paint_item(item, step.gradient, layer, fade); });
        },
        [&](const DrawStep& push, const ListRange& inside) {
          paint_layer(push, inside, target, fade);
        });
  }

  /// A blend of two colours is not as bright as the blend of their greys.
  void paint_in_color(const ListRange& range, const Target& greys) {
    for_each_strip(greys, [&](const Target& strip) {
      const Target colors = strip.in(pixels_for(strip), false);
      strip.for_each_row([&](int y) {
        greys_to_colors(strip.canvas.row<Grey>(y), strip.width(), colors.canvas.row<Rgba>(y));
      });
      paint(range, colors);
      strip.for_each_row([&](int y) {
        colors_to_greys(colors.canvas.row<Rgba>(y), strip.width(), strip.canvas.row<Grey>(y));
      });
    });
  }

 private:
  void paint_item(DrawItem item, const PlacedGradient* gradient, const Target& target, float fade) {
    item.matrix.e -= static_cast<float>(target.left);
    item.opacity = confine(item.opacity, 0, 1) * fade;
    if (!may_touch(item, target.canvas.band.bounds())) return;
    if (gradient == nullptr) return painter_.paint(item, target.canvas);
    PlacedPaint placed(item, *gradient);
    for (GradientStop& stop : std::span(placed.placed_stops).first(placed.count)) {
      painter_.adapt({&stop.color, 1}, target.canvas);
    }
    painter_.fill(item, placed, target.canvas);
  }

  void paint_layer(const DrawStep& push, const ListRange& inside, const Target& target,
                   float fade) {
    const Layer& layer = memory_.plan.of(push);
    const Target part = target.cropped(layer.box);
    if (part.canvas.band.bottom <= part.canvas.band.top) return;
    fade *= push.opacity;
    switch (layer.way) {
      case Layer::Way::direct:
        return paint(inside, target, fade);
      case Layer::Way::cropped:
        return paint(inside, part, fade);
      case Layer::Way::masked:
        return for_each_strip(part, [&](const Target& strip) {
          strip.canvas.grey ? paint_masked<Grey>(push, inside, strip, fade)
                            : paint_masked<Rgba>(push, inside, strip, fade);
        });
      case Layer::Way::faded:
        return for_each_strip(part, [&](const Target& strip) { paint_faded(inside, strip, fade); });
      case Layer::Way::isolated:
        return isolate(part, push.blend, fade, [&](const Target& clear) { paint(inside, clear); });
    }
  }

  template <class Pixel>
  void paint_masked(const DrawStep& push, const ListRange& inside, const Target& strip,
                    float fade) {
    const Target mask = strip.in(room_in(level_of(strip).mask), true);
    mask.for_each_row(
        [&](int y) { std::fill_n(mask.bytes(y), mask.width(), push.invert ? 255 : 0); });
    for (const MaskShape& shape : push.mask) {
      DrawItem item = item_of(shape);
      if (push.invert) item.fill = Color{0, 0, 0};
      paint_item(item, nullptr, mask, 1);
    }
    const Canvas saved = strip.in(pixels_for(strip), strip.canvas.grey).canvas;
    strip.for_each_row([&](int y) {
      save_masked(strip.canvas.row<Pixel>(y), mask.bytes(y), strip.width(), saved.row<Pixel>(y));
    });
    paint(inside, strip, fade);
    strip.for_each_row([&](int y) {
      restore_masked(saved.row<Pixel>(y), mask.bytes(y), strip.width(), strip.canvas.row<Pixel>(y));
    });
  }

  void paint_faded(const ListRange& inside, const Target& strip, float opacity) {
    const Target saved = strip.in(pixels_for(strip), strip.canvas.grey);
    const std::size_t count = strip.row_bytes();
    strip.for_each_row([&](int y) { std::copy_n(strip.bytes(y), count, saved.bytes(y)); });
    paint(inside, strip);
    strip.for_each_row(
        [&](int y) { restore_faded(saved.bytes(y), opacity, count, strip.bytes(y)); });
  }

  template <class Draw>
  void isolate(const Target& target, BlendMode blend, float opacity, Draw draw) {
    for_each_strip(target, [&](const Target& strip) {
      const Target layer = strip.in(pixels_for(strip), false);
      layer.for_each_row([&](int y) { std::fill_n(layer.bytes(y), layer.row_bytes(), 0); });
      draw(layer);
      strip.for_each_row([&](int y) {
        blend_row(layer.canvas.row<Rgba>(y), blend, opacity, strip.width(),
                  strip.canvas.row<Rgba>(y));
      });
    });
  }

  /// Each strip fits in one level of memory, and has the next level to itself.
  template <class Visit>
  void for_each_strip(const Target& target, Visit visit) const {
    Target strip = target;
    ++strip.depth;
    PixelBox& rows = strip.canvas.band;
    for (; rows.top < target.canvas.band.bottom; rows.top = rows.bottom) {
      rows.bottom = std::min(rows.top + capacity_ / target.width(), target.canvas.band.bottom);
      visit(strip);
    }
  }

  LayerMemory::Level& level_of(const Target& strip) {
    if (memory_.levels.size() < strip.depth) memory_.levels.resize(strip.depth);
    return memory_.levels[strip.depth - 1];
  }

  /// A whole strip's worth however small the layer is, so that a layer can grow and take no more.
  template <class Pixel>
  Pixel* room_in(std::vector<Pixel>& pixels) const {
    if (pixels.size() < static_cast<std::size_t>(capacity_)) pixels.resize(capacity_);
    return pixels.data();
  }

  Rgba* pixels_for(const Target& strip) { return room_in(level_of(strip).pixels); }

  int capacity_;
  LayerMemory& memory_;
  ItemPainter& painter_;
  Passes& passes_;
};

}  // namespace

void paint_layers(const DrawList& list, const Canvas& canvas, int strip_pixels, LayerMemory& memory,
                  ItemPainter& painter, Passes& passes) {
  const int width = canvas.band.right;
  const int rows = std::min(std::max(strip_pixels / width, min_strip_rows), canvas.height);
  LayerPainter layers(width * rows, memory, painter, passes);
  const Target whole{canvas};
  if (canvas.grey && memory.plan.blends()) {
    layers.paint_in_color(ListRange(list), whole.cropped(memory.plan.box()));
  } else {
    layers.paint(ListRange(list), whole);
  }
}

}  // namespace anima::detail
