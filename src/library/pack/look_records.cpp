#include "library/pack/look_records.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/spans.hpp"
#include "figure/look/mask_rules.hpp"
#include "library/pack/pack_format.hpp"
#include "library/pack/pack_keys.hpp"
#include "library/schema/limits.hpp"
#include "library/schema/look_keys.hpp"
#include "shape/path/path_access.hpp"
#include "shape/pen.hpp"

namespace anima::detail::pack {
namespace {

/// How many more targets than forms the shape of a box has.
constexpr std::size_t box_targets = 3;

Vec2 read_look_point(Cursor& in, const char* what) { return {in.number(what), in.number(what)}; }

void read_ink_record(Cursor& in, const FigureDef& figure, InkDef& ink) {
  const std::uint32_t flags = in.word();
  ink.kind = bit(flags, 0) ? Gradient::radial : Gradient::linear;
  ink.placed = bit(flags, 1);
  const std::size_t most = ink.placed ? max_ink_stops : Fill{}.colors.size();
  set_size(ink.stops, in.count(20, "the number of stops", most));
  for (GradientStop& stop : ink.stops) stop = {in.number("a stop's offset", 0, 1), read_color(in)};
  if (ink.placed) {
    const auto point = [&] { return read_look_point(in, "a gradient's place"); };
    ink.from = point();
    ink.to = point();
    if (bit(flags, 2)) ink.focus = point();
    const std::array columns{point(), point(), point()};
    ink.transform = {columns[0].x, columns[0].y, columns[1].x,
                     columns[1].y, columns[2].x, columns[2].y};
  }
  set_size(ink.paint_uses, in.count(8, "the number of uses of paints"));
  for (PaintUse& use : ink.paint_uses) {
    use.paint = in.below(figure.paints.size(), "a paint's index");
    use.stop = in.index(ink.stops.size(), "a paint's stop");
  }
}

void write_ink_record(Record& out, const InkDef& ink) {
  out.flags({ink.kind == Gradient::radial, ink.placed, ink.focus.has_value()});
  out.word(ink.stops.size());
  for (const GradientStop& stop : ink.stops) out.numbers({stop.offset}).color(stop.color);
  if (ink.placed) {
    out.numbers({ink.from.x, ink.from.y, ink.to.x, ink.to.y});
    if (ink.focus) out.numbers({ink.focus->x, ink.focus->y});
    const Affine& m = ink.transform;
    out.numbers({m.a, m.b, m.c, m.d, m.e, m.f});
  }
  out.word(ink.paint_uses.size());
  for (const PaintUse& use : ink.paint_uses) out.word(use.paint).word(use.stop);
}

void read_shape_record(Cursor& in, ShapeDef& shape) {
  if constexpr (built_with_paths) {
    const auto ends = in.array<std::uint32_t>("the number of contours");
    const auto read_path = [&](Path& path) {
      const PathData data{in.array<Vec2>("the number of points"), ends};
      in.require(is_well_formed(data), "the end of a contour");
      in.require(spans::all_of(data.points, is_drawable), "a point");
      if (in.ok()) path = PathAccess::borrow(data);
    };
    read_path(shape.path);
    set_size(shape.forms, in.count(4, "the number of forms", max_forms));
    for (std::string& name : shape.forms) name = in.text();
    in.require(spans::is_sorted(shape.forms), "a form", "is out of order");
    const std::size_t bytes = 4 + shape.path.points().size_bytes();
    set_size(shape.targets, in.count(bytes, "the number of forms", max_forms + box_targets));
    for (Path& target : shape.targets) read_path(target);
  }
}

void write_shape_record(Record& out, const ShapeDef& shape) {
  out.array(shape.path.contour_ends()).array(shape.path.points()).word(shape.forms.size());
  for (const std::string& name : shape.forms) out.text(name);
  out.word(shape.targets.size());
  for (const Path& target : shape.targets) out.array(target.points());
}

void read_look_record(Cursor& in, const FigureDef& figure, const LookDefs& looks, LookDef& look) {
  const std::uint32_t flags = in.word();
  read_ink_record(in, figure, look.fill);
  read_ink_record(in, figure, look.stroke);
  look.shape = in.index(looks.shapes.size(), "a look's shape");
  look.mask = in.index(figure.parts.size(), "a part's mask");
  look.pivot = read_look_point(in, "a part's pivot");
  const auto size = [&](const char* what) { return in.number(what, 0); };
  if (bit(flags, 0)) look.box = {size("a box's size"), size("a box's size"), size("a box's size")};
  if (look.is_stroked()) {
    look.stroke_outline = static_cast<int>(in.below(figure.outlines.size(), "a stroke's outline"));
    set_size(look.dash, in.count(4, "the number of dashes", max_dash_lengths));
    for (float& length : look.dash) length = size("a dash");
    look.dash_unit = size("a dash");
    look.trim_start = in.number("a part's trim", 0, 1);
    look.trim_end = in.number("a part's trim", 0, 1);
  }
  keys_of<schema::look>(in, &look).named_keys();

  if (!built_with_paths) {
    look.shape = -1;
    look.box.reset();
  }
  if (look.shape < 0) return in.require(!look.box && !look.is_stroked(), "a look's shape");
  const ShapeDef& shape = looks.shapes[look.shape];
  in.require(shape.targets.size() == shape.forms.size() + (look.box ? box_targets : 0),
             "the number of forms");
}

void write_look_record(Record& out, const LookDef& look) {
  out.flags({look.box.has_value()});
  write_ink_record(out, look.fill);
  write_ink_record(out, look.stroke);
  out.word(look.shape).word(look.mask).numbers({look.pivot.x, look.pivot.y});
  if (look.box) out.numbers({look.box->width, look.box->height, look.box->corner});
  if (look.is_stroked()) {
    out.word(look.stroke_outline).array<float>(look.dash);
    out.numbers({look.dash_unit, look.trim_start, look.trim_end});
  }
  out.named_keys(schema::look, &look);
}

std::uint32_t look_needs_of(const FigureDef& figure) {
  std::uint32_t flags = 0;
  const auto note = [&](LookNeed need, bool holds) {
    if (holds) flags |= 1U << static_cast<unsigned>(need);
  };
  for (const PartDef& part : figure.parts) {
    if (part.look < 0) continue;
    const LookDef& look = figure.looks->parts[part.look];
    note(LookNeed::strokes, look.is_stroked());
    note(LookNeed::masks, look.mask >= 0 || look.group || look.blend != BlendMode::normal ||
                              look.fill.placed || look.stroke.placed);
    note(LookNeed::morphs, look.shape >= 0 && !figure.looks->shapes[look.shape].forms.empty());
    note(LookNeed::any_of_them,
         look.is_warped() || look.hidden || (part.outline >= 0 && !look.is_filled()));
  }
  return flags;
}

}  // namespace

void read_look_records(Cursor& in, FigureDef& figure) {
  LookDefs looks;
  read_list(in, looks.shapes, 16, "the number of shapes", max_parts, read_shape_record);
  int next = 0;
  read_list(
      in, looks.parts, 48, "the number of looks", max_parts, [&](Cursor& from, LookDef& look) {
        const std::uint32_t part = from.below(figure.parts.size(), "a look's part");
        if (!from.ok()) return;
        from.require(std::exchange(figure.parts[part].look, next++) < 0, "a part", "has two looks");
        read_look_record(from, figure, looks, look);
      });
  if (in.ok()) {
    in.require(!find_mask_fault(figure.parts, looks.parts), "a mask or a group",
               "holds its own mask, or is over a limit");
  }
  figure.looks = std::make_shared<const LookDefs>(std::move(looks));
}

void write_looks(Record& out, const FigureDef& figure) {
  Record all;
  const std::uint32_t needs = look_needs_of(figure);
  all.needs(needs != 0 ? 2 : 1).word(needs).list(figure.looks->shapes, write_shape_record);
  all.word(figure.looks->parts.size());
  for (int index = 0; const PartDef& part : figure.parts) {
    Record own;
    own.word(index++);
    if (part.look < 0) continue;
    write_look_record(own, figure.looks->parts[part.look]);
    all.record(own);
  }
  out.record(all);
}

void read_track_target(Cursor& in, TrackDef& track) {
  const ChannelInfo& info = info_of(track.channel);
  if (info.has_target()) track.target = in.text();
  if (info.has_stop()) {
    track.stop = static_cast<std::uint8_t>(in.below(max_ink_stops, "a track's stop"));
  }
  if (!info.is_color) return;
  set_size(track.colors, in.count(16, "the number of colours"));
  for (Color& color : track.colors) color = read_color(in);
  for (const KeyDef& key : track.keys) {
    in.require(key.value >= 0 && key.value < static_cast<float>(track.colors.size()),
               "a key's colour");
  }
}

void write_track_target(Record& out, const TrackDef& track) {
  const ChannelInfo& info = info_of(track.channel);
  if (info.has_target()) out.text(track.target);
  if (info.has_stop()) out.word(track.stop);
  if (!info.is_color) return;
  out.word(track.colors.size());
  for (const Color& color : track.colors) out.color(color);
}

}  // namespace anima::detail::pack
