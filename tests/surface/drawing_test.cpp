// Every public name of paths, strokes, masks, groups and blends, used as a released program may.

#include <anima/anima.hpp>

#include <gtest/gtest.h>

#include <array>

using namespace anima;

namespace {

TEST(Drawing, Paths) {
  Path path;
  path.move_to({0, 0}).line_to({4, 0}).quad_to({4, 1}, {4, 2}).cubic_to({3, 2}, {1, 2}, {0, 2});
  path.close().transform(Affine::scale(2));
  EXPECT_NEAR(path.length(), 24, 1e-3);
  EXPECT_EQ(path.points().size(), path.contour_ends().back());
  EXPECT_TRUE(path.filled(FillRule::evenodd).contains({4, 2}));

  const std::array<float, 2> dash{3, 1};
  const Stroke stroke{1, LineCap::butt, LineJoin::miter, 4, dash, 0, 0, 0.5F, 0};
  EXPECT_TRUE(path.stroke_contains(stroke, {1, 0}));
  EXPECT_TRUE(path.stroked({.cap = LineCap::square, .join = LineJoin::bevel}).contains({1, 0}));
  Path other;
  other.set_cut(path, stroke);
  EXPECT_NEAR(other.length(), 9, 1e-3);

  other.clear();
  std::array forms{other.add_circle({}, 1), Path().add_rectangle({{0, 0}, {2, 2}}, 0),
                   Path::around(Outline::circle(1)), *Path::parse("M0 0H1V1Z")};
  ASSERT_TRUE(match_paths(forms));
  other.set_morph(forms[0], std::span(forms).subspan(1, 1), std::array{1.F});
  EXPECT_NEAR(other.length(), 8, 1e-3);
}

TEST(Drawing, StepsAndBatches) {
  const Outline disc = Outline::circle(9);
  const Path ring = Path::around(disc);
  const std::array stops{GradientStop{.offset = 0, .color = {}}, GradientStop{1, {1, 1, 1}}};
  const PlacedGradient gradient{Gradient::radial, {}, {9, 0}, Vec2{1, 0}, stops, Affine{}};
  DrawList list;
  list.push_group(0.5F, BlendMode::screen);
  list.begin_mask();
  list.add_stroke(ring, {.width = 4, .cap = LineCap::round, .join = LineJoin::round}, {.index = 3});
  list.push_mask(true);
  list.add_fill(ring, {{}, Fill{}, gradient, 0.5F, BlendMode::add, DrawItem::Role::body, 7},
                FillRule::nonzero);
  list.pop();
  list.pop();
  list.push_mask(disc, Affine{}, false);
  list.add_fill(disc, DrawStyle{.blend = BlendMode::multiply});

  using enum DrawStep::Kind;
  const std::span<const DrawStep> steps = list.steps();
  ASSERT_EQ(steps.size(), 7U);
  EXPECT_TRUE(steps[0].kind == push_group && steps[0].pop == 4 && steps[0].index == 0);
  EXPECT_TRUE(steps[1].kind == push_mask && steps[1].invert && steps[4].kind == pop);
  const MaskShape& shape = steps[1].mask.front();
  EXPECT_TRUE(shape.outline != nullptr && shape.path != nullptr && shape.matrix == Affine{});
  EXPECT_TRUE(shape.stroke->width == 4 && shape.index == 3);
  const DrawStep& filled = steps[2];
  EXPECT_TRUE(filled.kind == item && filled.blend == BlendMode::add && filled.opacity == 0.5F);
  EXPECT_TRUE(filled.path != nullptr && filled.stroke == nullptr);
  EXPECT_EQ(filled.gradient->stops.back(), stops.back());
  EXPECT_EQ(list.items()[filled.item].opacity, 0.25F);

  Mesh mesh;
  mesh.build(list);
  const MeshBatch last = mesh.batches().back();
  EXPECT_NE(last.blend, BlendMode::normal);
  EXPECT_EQ(last.first_index + last.index_count, mesh.indices().size());
}

}  // namespace
