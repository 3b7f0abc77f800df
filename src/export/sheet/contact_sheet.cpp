#include "export/sheet/contact_sheet.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "export/output/markup.hpp"
#include "export/raster/lettering.hpp"
#include "export/raster/png.hpp"
#include "export/sampling/limits.hpp"
#include "render/list/list_access.hpp"

namespace anima::exports {
namespace {

using detail::ListAccess;

/// The share of a cell that a figure's parts may fill.
constexpr float solid_share = 0.84f;
/// How far a halo may spill past its cell, in cells. The sheet's margin is as wide.
constexpr float spill = 0.25f;

struct Inks {
  Color ground;
  Color strong;
  Color quiet;
  Color rule;
};

constexpr Inks dark_inks{dark_ground, Color::hex(0xe6e1f5), Color::hex(0x8f89ad),
                         Color::hex(0xffffff, 0.09f)};
constexpr Inks pale_inks{Color::hex(0xf1eff7), Color::hex(0x2a2640), Color::hex(0x6b6588),
                         Color::hex(0x000000, 0.14f)};

/// Every length of a sheet, in pixels.
struct Layout {
  Layout(std::span<const ContactGroup> groups, const ContactOptions& options)
      : cell(static_cast<float>(options.size)),
        text(std::round(std::max(10.f, 7 + cell / 28))),
        pitch(std::max(cell, 6 * text)),
        margin(std::ceil(std::max(cell * spill, 16.f))),
        heading(3 * text) {
    for (const ContactGroup& group : groups) {
      columns = std::max(columns, std::min(group.cells.size(), std::size_t(options.columns)));
    }
    width = std::max(static_cast<float>(columns) * pitch, 18 * text) + 2 * margin;
    height = 2 * margin;
    for (const ContactGroup& group : groups) height += group_height(group);
  }

  [[nodiscard]] float row_height(const ContactGroup& group) const {
    return cell + text * (group.cells.front().note.empty() ? 2.f : 3.5f);
  }

  [[nodiscard]] float group_height(const ContactGroup& group) const {
    const std::size_t rows = (group.cells.size() + columns - 1) / columns;
    return heading + static_cast<float>(rows) * row_height(group);
  }

  float cell;
  float text;
  float pitch;
  float margin;
  float heading;
  std::size_t columns = 1;
  float width = 0;
  float height = 0;
};

/// With the parts in the middle of the cell, the most that keeps them in and the halo near.
float scale_in_cell(const Extent& extent, float cell) {
  const Vec2 middle = (extent.solid.min + extent.solid.max) / 2;
  const Vec2 low = middle - extent.whole.min;
  const Vec2 high = extent.whole.max - middle;
  const Vec2 half{std::max(low.x, high.x), std::max(low.y, high.y)};
  return std::min(fitting_scale(extent.solid, Vec2{cell, cell} * solid_share),
                  fitting_scale({-half, half}, Vec2{cell, cell} * (1 + 2 * spill)));
}

class Composer {
 public:
  Composer(const Layout& layout, bool silhouette)
      : layout_(layout), silhouette_(silhouette), inks_(silhouette ? pale_inks : dark_inks) {}

  Result<void> write(std::span<const ContactGroup> groups, const Sink& sink) {
    // Halos go under everything, so that none veils a neighbour.
    if (!silhouette_) for_each_group(groups, &Composer::add_halos);
    for_each_group(groups, &Composer::add_group);
    ListAccess::remove(list_, DrawItem::Role::halo);
    if (silhouette_) ListAccess::remove(list_, DrawItem::Role::highlight);
    const Canvas canvas{.width = static_cast<int>(layout_.width),
                        .height = static_cast<int>(layout_.height),
                        .background = inks_.ground};
    return write_png(canvas, list_, sink);
  }

 private:
  void for_each_group(std::span<const ContactGroup> groups,
                      void (Composer::*add)(const ContactGroup&, float)) {
    float top = layout_.margin;
    for (const ContactGroup& group : groups) {
      (this->*add)(group, top);
      top += layout_.group_height(group);
    }
  }

  /// Calls `visit(cell, centre, placement)`.
  template <class Visit>
  void for_each_cell(const ContactGroup& group, float top, Visit visit) const {
    float common = INFINITY;
    for (const ContactCell& cell : group.cells) {
      common = std::min(common, scale_in_cell(cell.extent, layout_.cell));
    }
    for (std::size_t i = 0; i < group.cells.size(); ++i) {
      const ContactCell& cell = group.cells[i];
      const std::size_t row = i / layout_.columns;
      const Vec2 centre{
          layout_.margin + (static_cast<float>(i % layout_.columns) + 0.5f) * layout_.pitch,
          top + layout_.heading + static_cast<float>(row) * layout_.row_height(group) +
              layout_.cell / 2};
      const float scale = group.one_scale ? common : scale_in_cell(cell.extent, layout_.cell);
      visit(cell, centre, centred(cell.extent.solid, centre, scale));
    }
  }

  /// As bodies, so that they stay when the figures' own halos are taken out.
  void add_halos(const ContactGroup& group, float top) {
    DrawList figure;
    for_each_cell(group, top, [&](const ContactCell& cell, Vec2, const Placement& placement) {
      cell.scene.draw(figure, cell.time, placement);
      for (const DrawItem& item : figure.items()) {
        if (item.role != DrawItem::Role::halo) continue;
        list_.add({item.outline, item.matrix, item.fill, item.opacity});
      }
    });
  }

  void add_group(const ContactGroup& group, float top) {
    add_heading(group, top);
    for_each_cell(group, top,
                  [&](const ContactCell& cell, Vec2 centre, const Placement& placement) {
                    add_figure(cell, placement);
                    add_labels(cell, centre);
                  });
  }

  void add_heading(const ContactGroup& group, float top) {
    const float text = layout_.text;
    const float right = layout_.width - layout_.margin;
    Vec2 pen{layout_.margin, top + 1.7f * text};
    const auto add_words = [&](std::string_view words, float size, Color color) {
      if (words.empty() || right - pen.x < 3 * text) return;
      const Label label{.at = pen, .size = size, .color = color, .max_width = right - pen.x};
      pen.x += lettering_.add(list_, words, label) + text;
    };
    add_words(group.heading, text * 1.35f, inks_.strong);
    add_words(group.note, text, inks_.quiet);
    if (pen.x >= right) return;
    const Affine place = Affine::translate({pen.x, std::round(pen.y - text * 0.4f)});
    list_.add({.outline = &unit_square_,
               .matrix = place * Affine::scale(right - pen.x, 1),
               .fill = inks_.rule});
  }

  void add_figure(const ContactCell& cell, const Placement& placement) {
    const std::size_t items = list_.items().size();
    const std::size_t steps = list_.steps().size();
    cell.scene.add_to(list_, cell.time, placement);
    if (!silhouette_) return;
    for (DrawItem& item : std::span(ListAccess::items(list_)).subspan(items)) {
      item.fill = Color{0, 0, 0, 1};
      item.opacity = std::ceil(item.opacity);
    }
    for (DrawStep& step : ListAccess::steps(list_).subspan(steps)) {
      step.gradient = nullptr;
      step.blend = BlendMode::normal;
      step.opacity = std::ceil(step.opacity);
    }
  }

  void add_labels(const ContactCell& cell, Vec2 centre) {
    Label label{.at = {centre.x, centre.y + layout_.cell / 2 + layout_.text},
                .size = layout_.text,
                .color = inks_.strong,
                .max_width = layout_.pitch - 6,
                .centred = true};
    lettering_.add(list_, cell.label, label);
    label.at.y += layout_.text * 1.3f;
    label.size *= 0.85f;
    label.color = inks_.quiet;
    lettering_.add(list_, cell.note, label);
  }

  const Layout& layout_;
  bool silhouette_;
  Inks inks_;
  Lettering lettering_;
  Outline unit_square_ = Outline::rectangle({{0, 0}, {1, 1}});
  DrawList list_;
};

ContactCell cell_at_rest(Figure figure) {
  ContactCell cell{.scene = {.figure = figure}, .label = std::string(figure.name())};
  cell.extent = extent_of(cell.scene);
  if (!figure.family().empty()) {
    cell.note = std::to_string(figure.number()) + " · " + std::string(figure.rarity());
  }
  return cell;
}

}  // namespace

std::vector<ContactGroup> family_groups(std::span<const Figure> figures) {
  std::vector<ContactGroup> groups{{.heading = "figures"}};
  std::map<std::string_view, std::size_t> places{{"", 0}};
  for (const Figure figure : figures) {
    const auto [place, is_new] = places.try_emplace(figure.family(), groups.size());
    if (is_new) groups.push_back({.heading = std::string(figure.family()), .one_scale = true});
    groups[place->second].cells.push_back(cell_at_rest(figure));
  }
  if (groups.front().cells.empty()) groups.erase(groups.begin());
  return groups;
}

ContactGroup film_strip(const Scene& scene, int frames) {
  const Time length = scene.length();
  ContactGroup strip{
      .heading = std::string(scene.figure.name()) + " · " + std::string(scene.name()),
      .note = decimal(length.seconds(), 2) + (scene.loops() ? " s, loop" : " s, once"),
      .one_scale = true};
  const Extent extent = extent_of(scene);
  const int steps = std::max(scene.loops() ? frames : frames - 1, 1);
  for (int i = 0; i < frames; ++i) {
    const Time time = length * (static_cast<double>(i) / steps);
    strip.cells.push_back({.scene = scene,
                           .time = time,
                           .extent = extent,
                           .label = decimal(time.seconds(), 2) + " s"});
  }
  return strip;
}

Result<void> write_contact_sheet(std::span<const ContactGroup> groups,
                                 const ContactOptions& options, const Sink& sink) {
  const Layout layout{groups, options};
  if (std::max(layout.width, layout.height) > max_side) {
    return Error("the sheet would be " + decimal(layout.width, 0) + "x" +
                 decimal(layout.height, 0) + ", and the limit is " + grouped(max_side) +
                 " px a side; lower --size, change --columns or pick a --family");
  }
  return Composer{layout, options.silhouette}.write(groups, sink);
}

}  // namespace anima::exports
