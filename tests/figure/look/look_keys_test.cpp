// What the keys of a look do to a pose, to a draw list and to a hit test.

#include <numbers>

#include "figure/look/looking.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::FloatEq;
using ::testing::FloatNear;

/// Such as "a (group:b b [mask:c c ] ) *a": items by their parts' names, and a star for a
/// highlight.
std::string outline_of(const DrawList& list, Figure figure) {
  std::string text;
  std::string closers;
  const auto name = [&](int index) {
    return std::string(index >= 4096 ? "held" : figure.part_name(index));
  };
  std::size_t next = 0;
  const auto items_to = [&](std::size_t end) {
    for (; next < end; ++next) {
      const DrawItem& item = list.items()[next];
      text += (item.role == DrawItem::Role::highlight ? "*" : "") + name(item.index) + ' ';
    }
  };
  for (const DrawStep& step : list.steps()) {
    items_to(step.item);
    if (step.kind == DrawStep::Kind::pop) {
      text += {closers.back(), ' '};
      closers.pop_back();
    } else if (step.kind != DrawStep::Kind::item) {
      const bool masks = step.kind == DrawStep::Kind::push_mask;
      text += masks ? "[mask:" : "(group:" + name(step.index);
      for (const MaskShape& shape : step.mask) text += name(shape.index) + ',';
      text += ' ';
      closers += masks ? ']' : ')';
    }
  }
  items_to(list.items().size());
  return text;
}

std::string outline_of(const Library& library) {
  return outline_of(list_of(at_rest(library.figure("f"))), library.figure("f"));
}

TEST(LookKeys, MakeTheMatrixThatTheManualGives) {
  const Library library = figure_of(
      "{name = 'a', x = 1, y = 2, rotation = 30, scale = 2, squash = 0.25, scale_x = 1.5, "
      "scale_y = -0.5, skew = 20, pivot = [0.5, -1]},"
      "{name = 'b', x = 3, rotation = -45, pivot = [1, 1]}",
      clip_of("c",
              "{channel = 'skew', keys = [[0, 15]]}, {channel = 'scale_x', keys = [[0, 2]]},"
              "{channel = 'rotation', keys = [[0, 10]]}, {channel = 'x', keys = [[0, 1]]}"));
  const auto wanted = [](float x, float degrees, float skew, float across) {
    const Affine slant{.c = std::tan(skew * std::numbers::pi_v<float> / 180)};
    return Affine::translate({x, 2}) * Affine::translate({0.5f, -1}) * Affine::rotate(degrees) *
           slant * Affine::scale(2 * across * std::exp(0.25f), -std::exp(-0.25f)) *
           Affine::translate({-0.5f, 1});
  };
  const Affine child =
      Affine::translate({4, 1}) * Affine::rotate(-45) * Affine::translate({-1, -1});
  EXPECT_TRUE(near(at_rest(library.figure("f")).matrix("b"), wanted(1, 30, 20, 1.5f) * child));

  const Affine moved = wanted(2, 40, 35, 3) * child;
  const std::vector<Player> crowd(9, player_at(library, "f", "c", {}));
  EXPECT_TRUE(near(crowd[0].matrix("b"), moved));
  Poses poses;
  poses.pose(crowd);
  EXPECT_TRUE(near(poses[8][1].matrix, moved));
  Animator animator{library.figure("f")};
  animator.play(library.clip("c"));
  EXPECT_TRUE(near(animator.matrix("b"), moved));
}

TEST(LookKeys, MakeAPivotTheJointInACrowdAndForAnAnimator) {
  const Library library = figure_of("{name = 'a'}, {name = 'b', rotation = 90, pivot = [2, 0]}");
  const std::vector<Player> crowd(9, at_rest(library.figure("f")));
  Poses poses;
  poses.pose(crowd);
  EXPECT_THAT((poses[8][1].matrix * Vec2{3, 0}), is_point(2, 1));
  Animator animator{library.figure("f")};
  animator.place("b", {5, 5});
  EXPECT_THAT((animator.matrix("b") * Vec2{2, 0}), is_point(5, 5));
}

// Art that is drawn in place has its joints as pivots. It must move as the same rig does when each
// part is drawn about its origin.
TEST(LookKeys, MakeAPivotTheJointOfIkAimPinsAndSway) {
  const std::string rest =
      "constraint = [{kind = 'ik', part = 'hand', target = 'goal'},"
      "{kind = 'aim', part = 'head', target = 'goal'}]" +
      clip_of("c",
              "{channel = 'rotation', keys = [[0, 0], [1, 40]]},"
              "{part = 'goal', channel = 'x', keys = [[0, 0], [1, -1]]}");
  const std::string tail = "{name = 'tail', shape = 'path', lag = 0.2, pin = true, sway = {}, ";
  const Library pivoted = figure_of(
      "{name = 'body', pivot = [5, 5]}, {name = 'arm', pivot = [6, 5]},"
      "{name = 'fore', parent = 'arm', pivot = [8, 5]}, {name = 'hand', parent = 'fore', pivot = "
      "[10, 5]},"
      "{name = 'head', pivot = [5, 3]}, {name = 'goal', pivot = [8, 7]}," +
          tail + "d = 'M4 5L2 6H4Z', pivot = [4, 5]}",
      rest);
  const Library plain = figure_of(
      "{name = 'body', x = 5, y = 5}, {name = 'arm', x = 1},"
      "{name = 'fore', parent = 'arm', x = 2}, {name = 'hand', parent = 'fore', x = 2},"
      "{name = 'head', y = -2}, {name = 'goal', x = 3, y = 2}," +
          tail + "d = 'M0 0L-2 1H0Z', x = -1}",
      rest);
  constexpr std::array<Vec2, 7> pivots{{{5, 5}, {6, 5}, {8, 5}, {10, 5}, {5, 3}, {8, 7}, {4, 5}}};
  const auto expect_alike = [&](const auto& got, const auto& wanted) {
    for (int part = 0; const Vec2 pivot : pivots) {
      EXPECT_TRUE(near(got.matrix(part) * Affine::translate(pivot), wanted.matrix(part))) << part;
      ++part;
    }
  };
  expect_alike(player_at(pivoted, "f", "c", 600ms), player_at(plain, "f", "c", 600ms));
  const auto driven = [](const Library& library) {
    Animator animator{library.figure("f")};
    animator.play(library.clip("c"));
    animator.place("goal", {7, 8});
    animator.aim("body", {9, 0});
    for (const float x : {0.f, 0.5f, 1.5f}) {
      animator.move_to({.at = {x, 0}});
      animator.update(100ms);
    }
    return animator;
  };
  expect_alike(driven(pivoted), driven(plain));
}

TEST(LookKeys, StrokeOverTheFillAndCountTowardReach) {
  const Library library =
      figure_of("{name = 'a', shape = 'orb', fill = 'red', stroke = 'blue', stroke_width = 0.5}");
  const Player player = at_rest(library.figure("f"));
  const DrawList list = list_of(player);
  EXPECT_THAT(color_of(list, 0), is_color(1, 0, 0));
  EXPECT_THAT(color_of(list, 1), is_color(0, 0, 1));
  EXPECT_THAT(list.items()[1].outline->bounds(), is_box(-1.25f, -1.25f, 1.25f, 1.25f));
  EXPECT_NEAR(player.figure().reach(), 1.25, 0.01);
  EXPECT_TRUE(player.contains({1.2f, 0}));
  EXPECT_FALSE(player.contains({1.3f, 0}));
  EXPECT_EQ(list_of(player).items()[1].outline, list.items()[1].outline) << "it is made once";
}

TEST(LookKeys, TakeNoneForAPaintIfTheFigureHasOne) {
  const std::string part = "{name = 'a', shape = 'orb', fill = 'None'}";
  EXPECT_EQ(outline_of(figure_of(part)), "");
  EXPECT_EQ(figure_of(part).figure("f").reach(), 0);
  const Library painted = figure_of(part, "paints = {none = 'red'}");
  EXPECT_THAT(color_of(list_of(at_rest(painted.figure("f"))), 0), is_color(1, 0, 0));
}

TEST(LookKeys, GiveAStrokeInTheUnitsOfAView) {
  const std::string path = "shape = 'path', d = 'M0 10H20', view = [0, 0, 20, 20], stroke = 'red'";
  const Library library = figure_of("{name = 'a', fill = 'none', " + path +
                                        ", stroke_width = 4, dash = [5, 10], dash_offset = 2},"
                                        "{name = 'b', fill = 'none', " +
                                        path + "}",
                                    clip_of("c", "{channel = 'dash_offset', keys = [[0, 3]]}"));
  const DrawList list = list_of(player_at(library, "f", "c", {}));
  const Stroke& given = *step_of(list, 0).stroke;
  EXPECT_FLOAT_EQ(given.width, 0.4f);
  EXPECT_THAT(given.dash, ElementsAre(FloatEq(0.5f), FloatEq(1)));
  EXPECT_FLOAT_EQ(given.dash_offset, 0.5f);
  EXPECT_THAT(list.items()[1].outline->bounds(), is_box(-1, -0.05f, 1, 0.05f));
}

TEST(LookKeys, TrimABuiltInShapeClockwiseFromItsTop) {
  for (const std::string shape : {"'orb'", "'box'", "'capsule', width = 2", "'shard', sides = 4"}) {
    const Library library = figure_of(
        "{name = 'a', fill = 'none', stroke = 'red', stroke_width = "
        "0.002, trim = [0, 0.25], shape = " +
        shape + "}");
    const DrawList list = list_of(at_rest(library.figure("f")));
    EXPECT_THAT(list.items()[0].outline->bounds(), is_box(0, -1, 1, 0)) << shape;
  }
}

TEST(LookKeys, KeepAStrokesGradientStillAsItIsTrimmed) {
  const Library library = figure_of(
      "{name = 'a', shape = 'orb', fill = 'none', stroke = ['red', 'blue'], trim = [0, 0.1]}");
  const DrawList list = list_of(at_rest(library.figure("f")));
  EXPECT_THAT(step_of(list, 0).gradient->from, is_point(0, 1.05f));
  EXPECT_THAT(step_of(list, 0).gradient->to, is_point(0, -1.05f));
}

TEST(LookKeys, PlaceAGradientForEachCopyAndTintIt) {
  const Library library = figure_of(
      "{name = 'r'}, {name = 'a', repeat = 2, shape = 'orb', fill = ['red', 'lime', 'blue'], "
      "gradient = {from = ['i', 0], to = [3, 4]}}");
  const DrawList list = list_of(at_rest(library.figure("f")), {.tint = {1, 1, 1, 0.5f}});
  const PlacedGradient& gradient = *step_of(list, 1).gradient;
  EXPECT_THAT(gradient.from, is_point(1, 0));
  ASSERT_EQ(gradient.stops.size(), 3);
  EXPECT_EQ(gradient.stops[1].offset, 0.5f);
  EXPECT_THAT(gradient.stops[1].color, is_color(0.5f, 1, 0.5f));
}

TEST(LookKeys, DrawAGroupAsOnePictureAtItsDepth) {
  const Library library = figure_of(
      "{name = 'r', shape = 'orb', highlight = true, opacity = 0.5},"
      "{name = 'front', shape = 'orb', depth = 2},"
      "{name = 'g', shape = 'orb', group = true, depth = 1, opacity = 0.5, blend = 'add'},"
      "{name = 'deep', parent = 'g', shape = 'orb', depth = -9, highlight = true},"
      "{name = 'h', parent = 'g', group = true, depth = 9, opacity = 0.75},"
      "{name = 'in', parent = 'h', shape = 'orb', opacity = 0.25, blend = 'screen'}");
  EXPECT_EQ(outline_of(library), "r (group:g deep g (group:h in ) *deep ) front *r ");
  const DrawList list = list_of(at_rest(library.figure("f")), {.opacity = 0.5f});
  std::vector<std::pair<float, BlendMode>> groups;
  for (const DrawStep& step : list.steps()) {
    if (step.kind == DrawStep::Kind::push_group) groups.emplace_back(step.opacity, step.blend);
  }
  EXPECT_THAT(groups,
              ElementsAre(std::pair{0.125f, BlendMode::add}, std::pair{0.75f, BlendMode::normal}));
  EXPECT_EQ(step_of(list, 2).opacity, 1);
  EXPECT_EQ(step_of(list, 2).blend, BlendMode::normal) << "the group has its blend";
  EXPECT_EQ(step_of(list, 3).opacity, 0.25f);
  EXPECT_EQ(step_of(list, 3).blend, BlendMode::screen);
}

TEST(LookKeys, MaskEachRunOfAPartsDescendantsAndTheirHighlights) {
  const Library library = figure_of(
      "{name = 'eye', shape = 'orb', stroke = 'red'},"
      "{name = 'pupil', shape = 'orb', mask = 'eye', highlight = true},"
      "{name = 'lash', shape = 'orb', opacity = 0.5, depth = 1},"
      "{name = 'glint', parent = 'pupil', shape = 'orb', depth = 2},"
      "{name = 'ghost', shape = 'orb', hidden = true}");
  EXPECT_EQ(outline_of(library),
            "eye eye [mask:eye,eye,ghost,lash, pupil ] lash "
            "[mask:eye,eye,ghost,lash, glint *pupil ] ");
}

TEST(LookKeys, PairRepeatedMasksCopyByCopy) {
  const Library library = figure_of(
      "{name = 'r'}, {name = 'm', repeat = 2, shape = 'orb', hidden = true},"
      "{name = 'a', repeat = 2, shape = 'orb', mask = 'm'}, {name = 'b', shape = 'orb', mask = "
      "'m.1'}");
  EXPECT_EQ(outline_of(library), "[mask:m.0, a.0 ] [mask:m.1, a.1 ] [mask:m.1, b ] ");
}

TEST(LookKeys, HideAPartUntilAnAnimatorShowsIt) {
  const Library library = figure_of(
      "{name = 'r', shape = 'orb'}, {name = 'hat', x = 5, hidden = true},"
      "{name = 'brim', parent = 'hat', shape = 'orb'}");
  const Figure figure = library.figure("f");
  EXPECT_EQ(outline_of(library), "r ");
  EXPECT_NEAR(figure.reach(), 1, 1e-3);
  EXPECT_EQ(at_rest(figure).part_at({5, 0}), -1);
  EXPECT_TRUE(at_rest(figure).contains("brim", {5, 0}));
  EXPECT_FALSE(at_rest(figure).contains("hat", {5, 0})) << "a joint covers nothing";
  EXPECT_FALSE(at_rest(figure).contains("nobody", {5, 0}));

  Animator animator{figure};
  EXPECT_TRUE(animator.contains("brim", {5, 0}) && !animator.contains({5, 0}));
  animator.show("hat", true);
  EXPECT_EQ(outline_of(list_of(animator), figure), "r brim ");
  EXPECT_EQ(animator.part_at({5, 0}), 2);
  animator.clear("hat");
  EXPECT_EQ(outline_of(list_of(animator), figure), "r ");
}

TEST(LookKeys, HoldAnAttachmentInItsHoldersGroupAndMask) {
  const Library library = figure_of(
      "{name = 'r', shape = 'orb'}, {name = 'hand', group = true, mask = 'r'},"
      "{name = 'top', shape = 'orb', hidden = true}",
      "[[figure]]\nname = 'item'\npart = {name = 'i', shape = 'orb', stroke = 'red', group = "
      "true}");
  Animator animator{library.figure("f")};
  animator.attach("hand", library.figure("item"));
  EXPECT_EQ(outline_of(list_of(animator), animator.figure()),
            "r (group:hand [mask:r,top, (group:held held held ) ] ) ");
}

TEST(LookKeys, KeepAHaloRoundOnAWarpedRoot) {
  const Library library = figure_of(
      "{name = 'a', shape = 'orb', scale_x = 3, skew = 30, squash = 0.5}", "glow = 'red'");
  const Affine halo = list_of(at_rest(library.figure("f"))).items()[0].matrix;
  EXPECT_TRUE(near(halo, Affine::scale(1.8f * library.figure("f").reach())));
}

TEST(Placement, FadesAFigureAsOnePicture) {
  const Library library = figure_of("{name = 'a', shape = 'orb'}, {name = 'b', shape = 'orb'}");
  const DrawList list = list_of(Animator{library.figure("f")}, {.opacity = 0.25f, .group = true});
  EXPECT_EQ(outline_of(list, library.figure("f")), "(group: a b ) ");
  EXPECT_EQ(list.steps().front().opacity, 0.25f);
  EXPECT_EQ(step_of(list, 1).opacity, 1);
}

TEST(HitTest, FindsThePartWhoseColourThePixelHas) {
  // Each part has its own red.
  const Library library = figure_of(
      "{name = 'a', shape = 'box', width = 9, height = 3, corner = 1, fill = '#100000'},"
      "{name = 'b', shape = 'path', d = 'M-5 -5Q0 9 5 -5', fill = 'none', stroke = '#200000', "
      "stroke_width = 1, cap = 'round', dash = [3, 2], forms = {up = 'M-5 4Q0 -9 5 4'}},"
      "{name = 'c', shape = 'orb', radius = 2, x = 3, fill = '#300000', mask = 'a', skew = 30, "
      "forms = {star = {shape = 'shard', radius = 3, notch = 0.5}}},"
      "{name = 'g', group = true, depth = -1, mask = 'b', mask_invert = true},"
      "{name = 'e', parent = 'g', shape = 'orb', radius = 3, x = -2, depth = 5, fill = '#500000'}",
      clip_of("c",
              "{channel = 'height', keys = [[0, 3], [1, 6]]},"
              "{part = 'b', channel = 'form.up', keys = [[0, 0], [1, 1]]},"
              "{part = 'b', channel = 'trim_end', keys = [[0, 1], [1, 0.6]]},"
              "{part = 'c', channel = 'form.star', keys = [[0, 0], [1, 1]]},"
              "{part = 'g', channel = 'depth', keys = [[0, -1], [1, 1]]}"));
  for (const Time time : {Time{}, Time{400ms}, Time{1s}}) {
    const Player player = player_at(library, "f", "c", time);
    Animator animator{player.figure()};
    animator.play(library.clip("c"), {.hold = true});
    animator.seek(time);
    const std::vector<std::uint32_t> pixels = picture_of(player);
    EXPECT_EQ(picture_of(animator), pixels);
    int tried = 0;
    for (int y = 1; y < picture_side - 1; y += 2) {
      for (int x = 1; x < picture_side - 1; x += 2) {
        const auto at = [&](int dx, int dy) { return pixels[(y + dy) * picture_side + x + dx]; };
        if (at(0, 0) != at(1, 0) || at(0, 0) != at(-1, 0) || at(0, 0) != at(0, 1) ||
            at(0, 0) != at(0, -1)) {
          continue;
        }
        const Vec2 point = Vec2{static_cast<float>(x) - 47.5f, static_cast<float>(y) - 47.5f} / 8;
        const int part = static_cast<int>(at(0, 0) & 255) / 16 - 1;
        ASSERT_EQ(player.part_at(point), part) << x << ", " << y << " at " << time.seconds();
        ASSERT_EQ(animator.part_at(point), part);
        ++tried;
      }
    }
    EXPECT_GT(tried, 1500);
  }
}

TEST(LiveLibrary, KeepsWhatAListBorrowedOfALook) {
  ScratchFolder folder;
  const auto text = [](const std::string& radius) {
    return "[figure]\nname = 'f'\nclips = []\npart = {name = 'a', shape = 'orb', stroke = 'red', "
           "radius = " +
           radius + "}\n";
  };
  folder.write("a.toml", text("1"));
  Result<LiveLibrary> live = LiveLibrary::open(folder.path());
  ASSERT_TRUE(live) << live.error().message();
  const Animator animator{live->library().figure("f")};
  std::vector<DrawList> lists;
  for (const std::string radius : {"2.0", "3.00", "2.000"}) {
    folder.write("a.toml", text(radius));
    ASSERT_EQ(live->poll(), Reload::reloaded);
    lists.push_back(list_of(animator));
  }
  EXPECT_THAT(lists[1].items()[1].outline->bounds(), is_box(-3.05f, -3.05f, 3.05f, 3.05f));
  EXPECT_THAT(step_of(lists[1], 1).path->length(), FloatNear(18.85f, 0.01f));
  EXPECT_EQ(lists[2].items()[1].outline, lists[0].items()[1].outline) << "each is kept once";
  EXPECT_EQ(step_of(lists[2], 1).path, step_of(lists[0], 1).path);
}

TEST(LooksManual, WorksAsItIsWritten) {
  const std::string page = read_file(source_path("docs/looks.md"));
  const auto toml_of = [&](const std::string& file) {
    const std::size_t begin = page.find("# " + file);
    return page.substr(begin, page.find("```", begin) - begin);
  };
  const Library library = library_of(toml_of("ring.toml") + toml_of("eye.toml"));
  Animator ring{library.figure("ring")};
  ring.set("progress", 0.25f);
  EXPECT_EQ(ring.part_at({0.7f, -0.7f}), 1);
  EXPECT_EQ(ring.part_at({0.7f, 0.7f}), 0);
  DrawList list;
  list.add(ring, {.at = {120, 80}, .scale = 24, .opacity = 0.5f, .group = true});
  EXPECT_EQ(outline_of(list, ring.figure()), "(group: rail done ) ");
  const Player eye{library.figure("eye")};
  const bool on_lid = eye.contains("lid", {0, -1.5f});
  EXPECT_TRUE(on_lid && !eye.contains({0, -1.5f}));
}

}  // namespace
}  // namespace anima::testing
