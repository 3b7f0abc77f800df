#include "figure/look/look_hit.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "core/spans.hpp"
#include "figure/look/look_reader.hpp"
#include "figure/look/warp.hpp"
#include "figure/pose/pose.hpp"
#include "shape/outline_access.hpp"
#include "shape/path/frame_outline.hpp"
#include "shape/path/path_access.hpp"

namespace anima::detail {
namespace {

class LookHit {
 public:
  LookHit(const HitSubject& subject, Vec2 point)
      : subject_(subject),
        figure_(subject.source.figure()),
        reader_(subject.source, subject.overrides),
        point_(point) {
    if constexpr (built_with_constraints) {
      if (subject.parts.empty() && has_constraints(figure_)) constrained_.emplace(subject.source);
    }
  }

  int frontmost() {
    const auto body = [](int part) { return Layering{static_cast<std::uint16_t>(part)}; };
    const auto depth_of = [&](int part) { return reader_.depth(part); };
    int found = -1;
    // From the front, as it is at rest, so that once one is found most need not be posed.
    for (std::size_t i = figure_.bodies.size(); i-- > 0;) {
      const int part = figure_.bodies[i].part;
      if (!reader_.shows(part)) continue;
      if (found >= 0 && is_behind(figure_, body(part), body(found), depth_of)) continue;
      const PartPose pose = pose_of(part);
      if (pose.opacity > 0 && covers(part, pose) && passes_masks(part)) found = part;
    }
    return found;
  }

  bool covers(int part) { return covers(part, pose_of(part)); }

 private:
  [[nodiscard]] PartPose pose_of(int part) const {
    if (!subject_.parts.empty()) return subject_.parts[part];
    PartPose pose = pose_part_unconstrained(subject_.source, part);
    if (built_with_constraints && constrained_)
      pose.matrix = constrained_->moved(part, pose.matrix);
    return {off_pivot(figure_, part, pose.matrix), pose.opacity};
  }

  bool passes_masks(int part) {
    for (int at = lineage_of(figure_, part).enclosure; at >= 0;
         at = lineage_above(figure_, at).enclosure) {
      const LookDef& look = *look_of(*figure_.def, at);
      if (look.mask < 0) continue;
      bool inside = false;
      for_each_in_mask(figure_, at, [&](int shape) { inside = inside || covers(shape); });
      if (inside == look.mask_invert) return false;
    }
    return true;
  }

  bool covers(int part, const PartPose& pose) {
    const FigureDef& def = *figure_.def;
    if (def.parts[part].outline < 0) return false;
    const Vec2 point = pose.matrix.inverse() * point_;
    const Outline* const text = reader_.text_of(part);
    const Outline& outline = text != nullptr ? *text : def.outlines[def.parts[part].outline];
    const LookDef* look = look_of(def, part);
    if (look == nullptr) return outline.contains(point);

    if constexpr (built_with_strokes || built_with_morphs) {
      if (look->shape >= 0) return shape_covers(part, *look, outline, text != nullptr, point);
    }
    return look->is_filled() && outline.contains(point);
  }

  bool shape_covers(int part, const LookDef& look, const Outline& outline, bool is_text,
                    Vec2 point) {
    const OutlineData& edge = OutlineAccess::data(outline);
    const PosedShape posed = reader_.shape(part, look);
    PathData path = PathAccess::data(figure_.def->looks->shapes[look.shape].path);
    std::optional<std::array<Vec2, 1024>> on_stack;
    std::vector<Vec2> on_heap;
    const auto room = [&] {
      const std::size_t count = path.points.size();
      if (count > on_stack.emplace().size()) on_heap.resize(count);
      Vec2* const first = on_heap.empty() ? on_stack->data() : on_heap.data();
      spans::copy(path.points, first);
      return std::span{first, count};
    };
    const std::span<const Vec2> morphed =
        is_text ? std::span<Vec2>{} : reader_.morph(part, look, posed, room);
    if (is_text) path = {edge.curves, edge.curve_ends};
    if (!morphed.empty()) path.points = morphed;

    if (look.is_filled() &&
        (morphed.empty() ? outline.contains(point) : fill_contains(path, edge.rule, point))) {
      return true;
    }
    if constexpr (built_with_strokes) {
      if (!look.is_stroked()) return false;
      if (!is_text && morphed.empty() && !posed.restroked) {
        return figure_.def->outlines[look.stroke_outline].contains(point);
      }
      return PathAccess::borrow(path).stroke_contains(posed.stroke, point);
    }
    return false;
  }

  const HitSubject& subject_;
  const FigureData& figure_;
  LookReader reader_;
  Vec2 point_;
  std::optional<PoseByPart> constrained_;
};

}  // namespace

int find_look_at(const HitSubject& subject, Vec2 point) {
  return LookHit{subject, point}.frontmost();
}

bool look_contains(const HitSubject& subject, int part, Vec2 point) {
  return LookHit{subject, point}.covers(part);
}

}  // namespace anima::detail
