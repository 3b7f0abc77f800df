// Masks and groups in a draw list: their pushes and pops become its steps.

#include <anima/render/draw_list.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>
#include <utility>
#include <vector>

#include "render/list/list_access.hpp"
#include "shape/polygons.hpp"

namespace anima {
namespace {

using detail::ListAccess;
using Open = detail::StepLog::Open;

/// Each level may cost a rasteriser a layer of pixels.
constexpr std::size_t max_depth = 64;

float fade_of(const detail::StepLog& log) { return log.open.empty() ? 1 : log.open.back().fade; }

std::uint32_t next_step(const detail::StepLog& log) {
  return static_cast<std::uint32_t>(log.steps.size());
}

}  // namespace

void ListAccess::settle(DrawList& list) {
  StepLog& log = list.steps_;
  const auto count = static_cast<std::uint32_t>(list.items_.size());
  const float fade = fade_of(log);
  for (std::uint32_t i = log.settled; fade < 1 && i < count; ++i) {
    log.steps.push_back({.item = i, .opacity = list.items_[i].opacity});
    list.items_[i].opacity *= fade;
  }
  log.settled = count;
}

void ListAccess::push(DrawList& list, DrawStep step) {
  settle(list);
  StepLog& log = list.steps_;
  if (log.open.size() >= max_depth) {
    log.open.push_back({.kind = Open::Kind::too_deep, .fade = fade_of(log)});
    return;
  }
  step.item = log.settled;
  step.pop = std::numeric_limits<std::uint32_t>::max();
  log.open.push_back({Open::Kind::pushed, next_step(log), step.item, fade_of(log) * step.opacity});
  log.steps.push_back(step);
}

void ListAccess::push_mask(DrawList& list, std::span<const MaskShape> shapes, bool invert) {
  push(list, {.kind = DrawStep::Kind::push_mask, .invert = invert, .mask = shapes});
}

void ListAccess::name_push(DrawList& list, std::int32_t index) {
  StepLog& log = list.steps_;
  if (log.open.empty() || log.open.back().kind != Open::Kind::pushed) return;
  log.steps[log.open.back().step].index = index;
}

void ListAccess::remove(DrawList& list, DrawItem::Role role) {
  std::vector<DrawItem>& items = list.items_;
  std::vector<DrawStep>& steps = list.steps_.steps;
  while (!list.steps_.open.empty()) {
    if (list.steps_.open.back().kind == Open::Kind::mask_shapes) list.push_mask();
    list.pop();
  }
  std::uint32_t passed = 0;
  std::uint32_t removed = 0;
  std::uint32_t kept = 0;
  // A push's `pop` holds the push around it until its own pop comes.
  std::uint32_t innermost = 0;
  for (DrawStep step : steps) {
    for (; passed < step.item; ++passed) removed += items[passed].role == role ? 1 : 0;
    if (step.kind == DrawStep::Kind::item && items[step.item].role == role) continue;
    step.item -= removed;
    if (step.kind == DrawStep::Kind::pop) {
      innermost = std::exchange(steps[innermost].pop, kept);
    } else if (step.kind != DrawStep::Kind::item) {
      step.pop = std::exchange(innermost, kept);
    }
    steps[kept++] = step;
  }
  steps.resize(kept);
  std::erase_if(items, [&](const DrawItem& item) { return item.role == role; });
  list.steps_.settled = static_cast<std::uint32_t>(items.size());
}

void DrawList::push_mask(const Outline& outline, const Affine& matrix, bool invert) {
  const MaskShape* shape = ListAccess::keep_value(*this, MaskShape{&outline, matrix});
  ListAccess::push_mask(*this, {shape, 1}, invert);
}

void DrawList::begin_mask() {
  ListAccess::settle(*this);
  steps_.open.push_back({Open::Kind::mask_shapes, next_step(steps_), steps_.settled, 1});
}

void DrawList::push_mask(bool invert) {
  if (steps_.open.empty() || steps_.open.back().kind != Open::Kind::mask_shapes) {
    ListAccess::push_mask(*this, {}, invert);
    return;
  }
  const Open begun = steps_.open.back();
  steps_.open.pop_back();
  auto* const shapes = reinterpret_cast<MaskShape*>(
      arena_.allocate((items_.size() - begun.item) * sizeof(MaskShape)));
  std::size_t count = 0;
  std::size_t next = begun.step;
  for (std::size_t i = begun.item; i < items_.size(); ++i) {
    const DrawItem& item = items_[i];
    MaskShape shape{.outline = item.outline, .matrix = item.matrix, .index = item.index};
    for (; next < steps_.steps.size() && steps_.steps[next].item <= i; ++next) {
      shape.path = steps_.steps[next].path;
      shape.stroke = steps_.steps[next].stroke;
    }
    const bool soft = item.role == DrawItem::Role::halo || item.role == DrawItem::Role::highlight;
    if (!soft && item.outline != nullptr) new (shapes + count++) MaskShape(shape);
  }
  items_.resize(begun.item);
  steps_.steps.resize(begun.step);
  steps_.settled = begun.item;
  ListAccess::push_mask(*this, {shapes, count}, invert);
}

void DrawList::push_group(float opacity, BlendMode blend) {
  ListAccess::push(*this, {.kind = DrawStep::Kind::push_group,
                           .blend = blend,
                           .opacity = detail::confine(opacity, 0, 1)});
}

void DrawList::pop() {
  if (steps_.open.empty() || steps_.open.back().kind == Open::Kind::mask_shapes) return;
  ListAccess::settle(*this);
  if (steps_.open.back().kind == Open::Kind::pushed) {
    steps_.steps[steps_.open.back().step].pop = next_step(steps_);
    steps_.steps.push_back({.kind = DrawStep::Kind::pop, .item = steps_.settled});
  }
  steps_.open.pop_back();
}

}  // namespace anima
