#include "render/list/look_painter.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "core/sort.hpp"
#include "figure/look/look_reader.hpp"
#include "figure/look/mask_rules.hpp"
#include "render/list/body_painter.hpp"
#include "render/list/list_access.hpp"

namespace anima::detail {

/// It only ever grows.
struct LookScratch {
  struct Level {
    std::vector<Layering> order;
    std::vector<float> depths;
    /// The shapes of the masks that have been listed: see `LookPainter::push_mask`.
    std::vector<std::optional<std::span<const MaskShape>>> masks;
    BodyScratch body;
  };

  /// An attachment is painted while its holder is, and holds nothing itself.
  std::array<Level, 2> levels;
};

namespace {

class LookPainter {
 public:
  LookPainter(const FigurePainter& painter, const ChannelSource& source, const Overrides* overrides,
              std::span<const PartPose> parts, LookScratch::Level& room)
      : painter_(painter),
        figure_(source.figure()),
        parts_(parts),
        room_(room),
        reader_(source, overrides),
        bodies_(painter, reader_, room.body) {
    room.masks.clear();
  }

  std::optional<Color> paint() {
    const std::optional<Color> glow = bodies_.glow();
    if (glow && reader_.shows(0)) painter_.paint_halo(parts_.front(), *glow);
    for (const Layering thing : order()) {
      if (parts_[thing.part].opacity > 0 && reader_.shows(thing.part)) paint(thing);
    }
    if constexpr (built_with_masks) leave_to(0);
    return glow;
  }

 private:
  /// Back to front.
  std::span<const Layering> order() {
    const Overrides* overrides = reader_.overrides();
    const bool holds = overrides != nullptr && !overrides->holders().empty();
    const bool moves = reader_.moves(look_bit(Channel::depth));
    if (figure_.has_looks() && !holds && !moves) return figure_.looks->order;

    std::vector<Layering>& order = room_.order;
    if (figure_.has_looks()) {
      order = figure_.looks->order;
    } else {
      list_layerings(figure_, order);
    }
    if (!holds && !moves) return order;
    for (const std::uint16_t part : holds ? overrides->holders() : std::span<std::uint16_t>{}) {
      order.push_back({part, 0, Layering::Kind::attachment});
    }
    std::vector<float>& depths = room_.depths;
    depths.resize(parts_.size());
    for (int part = 0; float& depth : depths) depth = reader_.depth(part++);
    const auto before = [&](Layering a, Layering b) {
      return is_behind(figure_, a, b, [&](int part) { return depths[part]; });
    };
    if (!std::is_sorted(order.begin(), order.end(), before)) {
      sort_items(std::span{order}, before);
    }
    return order;
  }

  void paint(Layering thing) {
    PartPose pose = parts_[thing.part];
    FigurePainter inside = painter_;
    if constexpr (built_with_masks) {
      const LookData::Lineage lineage = lineage_of(figure_, thing.part);
      if (lineage.group >= 0) {
        pose.opacity = share_of(thing.part, lineage.group);
        if (!(pose.opacity > 0)) return;
        inside = painter_.opaque();
      }
      enter(lineage.enclosure);
    }
    if (thing.kind == Layering::Kind::body) {
      bodies_.paint(thing.index, pose.matrix, pose.opacity * inside.opacity());
    } else if (thing.kind == Layering::Kind::highlight) {
      pose.matrix = pose.matrix * bodies_.stretch_of(thing.part);
      inside.paint_highlight(figure_.highlights[thing.index], pose);
    } else {
      inside.paint_attachment(reader_.overrides()->of(thing.part).attached, thing.part, pose);
    }
  }

  /// A part's opacity within the picture of a group.
  [[nodiscard]] float share_of(int part, int group) const {
    const float whole = parts_[group].opacity;
    return whole > 0 ? std::min(parts_[part].opacity / whole, 1.f) : 0;
  }

  /// Pops and pushes until `enclosure` and those around it are what is open. The parts of a group
  /// lie together in the order, but others may come between those of a mask.
  void enter(int enclosure) {
    if (enclosure == (depth_ == 0 ? -1 : open_[depth_ - 1])) return;
    std::array<std::int16_t, max_enclosures> wanted{};
    std::size_t count = 0;
    for (int at = enclosure; at >= 0; at = lineage_above(figure_, at).enclosure) {
      wanted[count++] = static_cast<std::int16_t>(at);
    }
    std::reverse(wanted.begin(), wanted.begin() + count);
    std::size_t shared = 0;
    while (shared < std::min(count, depth_) && wanted[shared] == open_[shared]) ++shared;
    leave_to(shared);
    for (; depth_ < count; ++depth_) {
      open_[depth_] = wanted[depth_];
      push(wanted[depth_]);
    }
  }

  void leave_to(std::size_t depth) {
    if constexpr (built_with_masks) {
      for (; depth_ > depth; --depth_) {
        const LookDef& look = *look_of(*figure_.def, open_[depth_ - 1]);
        if (look.mask >= 0) painter_.list().pop();
        if (look.group) painter_.list().pop();
      }
    }
  }

  void push(int part) {
    if constexpr (built_with_masks) {
      const LookDef& look = *look_of(*figure_.def, part);
      DrawList& list = painter_.list();
      if (look.group) {
        const int outer = lineage_above(figure_, part).group;
        list.push_group(
            outer >= 0 ? share_of(part, outer) : parts_[part].opacity * painter_.opacity(),
            look.blend);
        ListAccess::name_push(list, painter_.index_of(part));
      }
      if (look.mask < 0) return;
      push_mask(part, look);
      ListAccess::name_push(list, painter_.index_of(part));
    }
  }

  /// A mask's shapes are listed once a frame. They are the same for every part that names it, but
  /// for one that it carries, which is left out of its own mask.
  void push_mask(int part, const LookDef& look) {
    if constexpr (built_with_masks) {
      DrawList& list = painter_.list();
      const std::span<const Bone> bones = figure_.skeleton->bones;
      room_.masks.resize(2 * parts_.size());
      auto& known =
          room_.masks[bones[look.mask].carries(bones[part]) ? 2 * part + 1 : 2 * look.mask];
      if (known) return ListAccess::push_mask(list, *known, look.mask_invert);
      const std::size_t steps = list.steps().size();
      list.begin_mask();
      for_each_in_mask(figure_, part, [&](int shape) {
        bodies_.paint_area(lineage_of(figure_, shape).body, parts_[shape].matrix);
      });
      list.push_mask(look.mask_invert);
      // A list that is nested too deep pushes nothing.
      const bool pushed =
          list.steps().size() > steps && list.steps().back().kind == DrawStep::Kind::push_mask;
      if (pushed) known = list.steps().back().mask;
    }
  }

  const FigurePainter& painter_;
  const FigureData& figure_;
  std::span<const PartPose> parts_;
  LookScratch::Level& room_;
  LookReader reader_;
  BodyPainter bodies_;
  /// The parts whose masks and groups are pushed, outermost first.
  std::array<std::int16_t, max_enclosures> open_{};
  std::size_t depth_ = 0;
};

}  // namespace

std::optional<Color> paint_looks(const FigurePainter& painter, const ChannelSource& source,
                                 const Overrides* overrides, std::span<const PartPose> parts) {
  std::shared_ptr<LookScratch>& scratch = painter.scratch().looks;
  if (!scratch) scratch = std::make_shared<LookScratch>();
  LookScratch::Level& room = scratch->levels[painter.is_attachment() ? 1 : 0];
  return LookPainter{painter, source, overrides, parts, room}.paint();
}

}  // namespace anima::detail
