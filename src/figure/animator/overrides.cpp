#include "figure/animator/overrides.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/access.hpp"
#include "core/spans.hpp"
#include "figure/animator/names.hpp"
#include "figure/look/look_def.hpp"
#include "figure/pose/compose.hpp"

namespace anima::detail {
namespace {

void combine_at(const LocalPose& pose, std::size_t n, const Channels& by) {
  const std::array values{by.x, by.y, by.rotation, by.squash, by.scale, by.opacity};
  for (std::size_t c = 0; c < values.size(); ++c) {
    float& sum = pose.row(static_cast<Channel>(c))[n];
    sum = multiplies(static_cast<Channel>(c)) ? sum * values[c] : sum + values[c];
  }
}

bool aims(const ConstraintDef& constraint, int part) {
  return constraint.kind == ConstraintKind::aim && constraint.part == part;
}

bool starts_hidden(const FigureData& figure, int part) {
  const LookDef* look = figure.has_looks() ? look_of(*figure.def, part) : nullptr;
  return look != nullptr && look->hidden;
}

}  // namespace

template <class Key>
void Overrides::PartList::set(int part, bool listed, const Key& key_of) {
  std::uint16_t* const end = room_.data() + count_;
  std::uint16_t* const at = std::partition_point(
      room_.data(), end, [&](std::uint16_t other) { return key_of(other) < key_of(part); });
  if (listed == (at != end && *at == part)) return;
  if (listed) {
    std::copy_backward(at, end, end + 1);
    *at = static_cast<std::uint16_t>(part);
    ++count_;
  } else {
    std::copy(at + 1, end, at);
    --count_;
  }
}

Overrides::Overrides(const FigureData& figure)
    : paints(figure.def->paints.size()),
      constraints(figure.def->constraints.size()),
      texts(*figure.def),
      parts_(figure.rests.size()),
      hiders_(parts_.size()),
      moved_(parts_.size()),
      holders_(parts_.size()) {
  for (std::size_t i = 0; i < paints.size(); ++i) {
    paints[i].hash = hash_name(figure.def->paints[i], true);
  }
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    constraints[i].hash = hash_name(figure.def->constraints[i].name, false);
  }
  if (!figure.has_looks()) return;
  for (const std::uint32_t part : figure.skeleton->depth_first) {
    const int parent = figure.skeleton->bones[part].parent;
    hiders_[part] = parent < 0 ? 0 : hiders_[parent];
    if (starts_hidden(figure, static_cast<int>(part))) ++hiders_[part];
  }
}

void Overrides::set(const FigureData& figure, int part, const PartOverride& now) {
  const bool authored = starts_hidden(figure, part);
  const bool hidden = now.hidden.value_or(authored);
  if (hidden != parts_[part].hidden.value_or(authored)) {
    for (const std::uint32_t below : figure.skeleton->subtree(part)) {
      hiders_[below] += hidden ? 1 : -1;
    }
  }
  parts_[part] = now;
  moved_.set(part, now.adjustment || now.place || now.aim,
             [&](int other) { return figure.skeleton->bones[other].tree_begin; });
  holders_.set(part, static_cast<bool>(now.attached),
               [&](int other) { return std::pair{figure.def->parts[other].depth, other}; });
}

void Overrides::carry_on(const Overrides& old, const FigureDef& was, Figure now) {
  for (std::size_t part = 0; part < old.parts_.size(); ++part) {
    const PartOverride& own = old.parts_[part];
    if (!own.adjustment && !own.place && !own.aim && !own.attached && !own.hidden) continue;
    const int found = now.find_part(was.parts[part].name);
    if (found >= 0) set(*Access::data(now), found, own);
  }
  for (PaintOverride& paint : paints) {
    if (const auto* own = IdAccess::find(old.paints, IdAccess::make(paint.hash, 0))) paint = *own;
  }
  for (ConstraintOverride& constraint : constraints) {
    const auto* own = IdAccess::find(old.constraints, IdAccess::make(constraint.hash, 0));
    if (own != nullptr) constraint = *own;
  }
  texts.carry_on(old.texts, was, now);
}

void Overrides::adjust(const LocalPose& pose) const {
  const auto is_adjusted = [&](std::uint16_t part) { return parts_[part].adjustment.has_value(); };
  if (spans::none_of(moved_.parts(), is_adjusted)) return;
  for (std::size_t n = 0; n < pose.nodes.size(); ++n) {
    if (const auto& by = parts_[pose.nodes[n].part].adjustment) combine_at(pose, n, *by);
  }
}

void Overrides::constrain(MovablePose& pose) const {
  const std::span<const ConstraintDef> authored = pose.figure().def->constraints;
  for (const int part : moved_.parts()) {
    if (const auto& point = parts_[part].place) {
      pose.move(part, Affine::translate(*point - joint_of(pose.matrix(part))));
    }
  }
  for (const int part : moved_.parts()) {
    const auto aims_it = [&](const ConstraintDef& constraint) { return aims(constraint, part); };
    if (!parts_[part].aim || spans::any_of(authored, aims_it)) continue;
    const Affine m = pose.matrix(part);
    pose.turn(part, turn_between({-m.c, -m.d}, *parts_[part].aim - joint_of(m)));
  }
  for (std::size_t i = 0; i < authored.size(); ++i) {
    const ConstraintDef& constraint = authored[i];
    const bool aimed = constraint.kind == ConstraintKind::aim && !moved_.parts().empty();
    solve(constraint, constraints[i].weight.value_or(constraint.weight),
          aimed ? parts_[constraint.part].aim : std::nullopt, pose);
  }
}

Fill Overrides::repaint(const FigureDef& figure, int part, Fill fill) const {
  auto use = spans::partition_point(figure.paint_uses,
                                    [&](const PaintUse& other) { return other.part < part; });
  for (; use != figure.paint_uses.end() && use->part == part; ++use) {
    const std::optional<Fill>& paint = paints[use->paint].fill;
    if (paint && use->stop < 0) fill = *paint;
    if (paint && use->stop >= 0) fill.colors[use->stop] = paint->colors.front();
  }
  return fill;
}

}  // namespace anima::detail
