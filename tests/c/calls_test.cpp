// What each part of the C API does. The scene, the installed files and random calls have their own.

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstring>
#include <thread>
#include <vector>

#include "c/toys.hpp"
#include "support/allocations.hpp"

namespace anima::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Ids, structs and errors

using Ids = Toys;

TEST_F(Ids, StaleZeroForeignAndWrongKindOnesFail) {
  anima_context* other = anima_create();
  const anima_library theirs = anima_library_load(other, toys_path().c_str());
  const anima_animator foreign = anima_animator_create(other, theirs, "tile");
  const anima_animator stale = anima_animator_create(cx, library, "dot");
  ASSERT_TRUE(anima_animator_destroy(cx, stale));
  ASSERT_NE(anima_animator_create(cx, library, "dot").id, 0);  // It takes the stale one's place.

  for (const anima_animator id :
       {stale, foreign, anima_animator{library.id}, anima_animator{~0ULL}}) {
    EXPECT_FALSE(anima_pause(cx, id));
    EXPECT_THAT(error(), HasSubstr("there is no such animator"));
  }
  EXPECT_FALSE(anima_animator_destroy(cx, {}));
  EXPECT_THAT(error(), HasSubstr("id is zero"));
  EXPECT_FALSE(anima_paused(cx, tile));
  EXPECT_EQ(error(), "");
  EXPECT_LT(tile.id, 1ULL << 53U);
  anima_destroy(other);
}

TEST_F(Ids, ADestroyThatSucceedsKeepsTheError) {
  EXPECT_FALSE(anima_fire(cx, tile, "nugde"));
  EXPECT_TRUE(anima_library_destroy(cx, library));
  EXPECT_EQ(error(), R"(figure "tile" has no trigger "nugde"; did you mean "nudge"?)");
}

TEST_F(Ids, AStructIsTouchedOnlyUpToItsSize) {
  anima_placement place;
  std::memset(&place, 0xff, sizeof place);
  anima_placement_init(&place, offsetof(anima_placement, scale));
  EXPECT_TRUE(std::isnan(place.scale));
  place.x = 5;
  anima_affine m;
  ASSERT_TRUE(anima_placement_matrix(cx, &place, &m)) << error();
  EXPECT_THAT((std::array{m.a, m.d, m.e}), ElementsAre(1, 1, 5));

  anima_figure_info info{};
  anima_figure_info_init(&info, offsetof(anima_figure_info, title) + 4);
  ASSERT_TRUE(anima_get_figure(cx, tile, &info));
  EXPECT_STREQ(info.name, "tile");
  EXPECT_EQ(info.reach, 0);

  struct {
    anima_placement known;
    float later = 7;
  } grown{};
  anima_placement_init(&grown.known, sizeof grown);
  EXPECT_EQ(grown.later, 0);
  EXPECT_TRUE(anima_draw(cx, tile, &grown.known));

  anima_stroke stroke;
  anima_stroke_init(&stroke, offsetof(anima_stroke, join));
  stroke.cap = ANIMA_CAP_SQUARE;
  EXPECT_TRUE(anima_path_stroke_contains(cx, anima_path_parse(cx, "M0 0H1"), &stroke, 1.4f, 0));

  const anima_placement never_set{};
  EXPECT_FALSE(anima_draw(cx, tile, &never_set));
  EXPECT_THAT(error(), HasSubstr("call its _init"));
}

TEST_F(Ids, ErrorsNameTheirCause) {
  const auto says = [&](bool succeeded, const char* words) {
    EXPECT_FALSE(succeeded) << words;
    EXPECT_THAT(error(), HasSubstr(words));
  };
  says(anima_animator_create(cx, library, "tiel").id, R"(no figure "tiel"; did you mean "tile"?)");
  says(anima_play(cx, tile, "slid", nullptr), R"(did you mean "slide"?)");
  says(anima_play(cx, tile, nullptr, nullptr), "`clip` is a null pointer");
  says(anima_set(cx, tile, "nudge", 1), "is a trigger");
  says(anima_fire(cx, tile, "power"), "is no trigger");
  says(anima_set(cx, tile, "power", NAN), "NaN");
  says(anima_layer_go(cx, tile, "drive", "of", 0), R"(no state "of"; did you mean "off"?)");
  says(anima_layer_stop(cx, tile, "drives", 0), R"(did you mean "drive"?)");
  says(anima_show(cx, tile, "bdoy", 0), R"(did you mean "body"?)");
  says(anima_clear_paint(cx, tile, "fase"), R"(did you mean "face"?)");
  says(anima_set_text(cx, tile, "body", "1"), "needs the `text` shape");
  says(anima_library_from_pack(cx, "not a pack at all", 17).id, "not an Anima pack");
  says(anima_library_from_pack(cx, nullptr, 0).id, "the pack is empty");
  says(anima_library_parse(cx, "[[figure]]\nnmae = 1").id, "<text>:2");
  says(anima_library_load(cx, "no/such.toml").id, "no/such.toml");
  says(anima_path_parse(cx, "M0 0 L").id, "path");
  says(anima_ease(cx, "out_bak", 0.5f) != 0, "out_back");
  says(anima_play_voice(cx, library, "beep", nullptr).id, "anima_open_mixer");
  std::array<anima_part_pose, 2> too_few{};
  says(anima_pose(cx, tile, too_few.data(), 2), "more parts than `capacity`");
  EXPECT_FALSE(anima_pause(nullptr, tile));
  EXPECT_THAT(anima_error(nullptr), HasSubstr("null pointer"));
}

// Libraries and animators

using Driving = Toys;

TEST_F(Driving, ListsNames) {
  const auto names = [&](int kind) {
    std::vector<std::string> all;
    while (const char* name = anima_animator_name(cx, tile, kind, std::ssize(all)))
      all.emplace_back(name);
    EXPECT_EQ(error(), "");
    return all;
  };
  EXPECT_THAT(names(ANIMA_PARTS), ElementsAre("body", "needle", "goal"));
  EXPECT_THAT(names(ANIMA_INPUTS), ElementsAre("power"));
  EXPECT_THAT(names(ANIMA_TRIGGERS), ElementsAre("nudge"));
  EXPECT_THAT(names(ANIMA_PAINTS), ElementsAre("face"));
  EXPECT_THAT(names(ANIMA_CONSTRAINTS), ElementsAre("look"));
  EXPECT_THAT(names(ANIMA_LAYERS), ElementsAre("drive"));
  EXPECT_STREQ(anima_library_name(cx, library, ANIMA_FIGURES, 0), "dot");
  EXPECT_STREQ(anima_library_name(cx, library, ANIMA_FONTS, 0), "digits");
}

TEST_F(Driving, ATriggerPlaysAClipWhoseCueIsRead) {
  ASSERT_TRUE(anima_fire(cx, tile, "nudge"));
  ASSERT_EQ(anima_update(cx, tile, 0.5), 1);
  EXPECT_FLOAT_EQ(matrix_of(tile, "body").e, 2);
  EXPECT_STREQ(anima_part_at(cx, tile, 2.5f, 0), "body");
  EXPECT_EQ(anima_part_at(cx, tile, 0, 0), nullptr);

  anima_cue cue = made(anima_cue_init);
  ASSERT_TRUE(anima_get_cue(cx, tile, 0, &cue));
  EXPECT_STREQ(cue.name, "bump");
  EXPECT_STREQ(cue.voice, "beep");
  EXPECT_EQ(cue.offset, 0.25);
  EXPECT_EQ(cue.pitch, 500);
  ASSERT_EQ(cue.pulse_count, 1);
  EXPECT_EQ(cue.haptic[0].strength, 0.75f);
  EXPECT_FALSE(anima_get_cue(cx, tile, 1, &cue));

  anima_layer_info layer = made(anima_layer_info_init);
  ASSERT_TRUE(anima_get_layer(cx, tile, nullptr, &layer));
  EXPECT_STREQ(layer.state, "sliding");
  EXPECT_EQ(layer.time, 0.5);
}

TEST_F(Driving, ALayerAddsAndASnapshotRestores) {
  anima_layer_options options = made(anima_layer_options_init);
  options.mode = ANIMA_LAYER_ADD;
  options.weight = 0.5f;
  ASSERT_TRUE(anima_add_layer(cx, tile, "extra", &options));
  ASSERT_TRUE(anima_play(cx, tile, "slide", nullptr));
  ASSERT_TRUE(anima_layer_play(cx, tile, "extra", "slide", nullptr));
  anima_update(cx, tile, 0.25);
  const anima_animator saved = anima_animator_copy(cx, tile);
  anima_update(cx, tile, 0.25);
  EXPECT_FLOAT_EQ(matrix_of(tile, "body").e, 3);
  ASSERT_TRUE(anima_animator_assign(cx, tile, saved));
  EXPECT_FLOAT_EQ(matrix_of(tile, "body").e, 1.5f);
}

TEST_F(Driving, APlacedTargetTurnsWhatAimsAtIt) {
  ASSERT_TRUE(anima_place(cx, tile, "goal", 3, 0));
  EXPECT_NEAR(matrix_of(tile, "needle").b, 1, 1e-5);
  ASSERT_TRUE(anima_set_weight(cx, tile, "look", 1.f / 3));
  EXPECT_NEAR(matrix_of(tile, "needle").b, 0.5, 1e-5);
  ASSERT_TRUE(anima_show(cx, tile, "body", 0));
  EXPECT_EQ(anima_part_at(cx, tile, 0, 0), nullptr);
  EXPECT_TRUE(anima_contains(cx, tile, "body", 0, 0));
}

TEST_F(Driving, FollowsItsFiles) {
  ScratchFolder folder;
  const auto save = [&](const std::string& x) {
    return folder.write("a.toml", "[[figure]]\nname = 'a'\npart = [{ name = 'p', x = " + x + " }]");
  };
  const anima_library live = anima_library_load(cx, save("1").string().c_str());
  const anima_animator a = anima_animator_create(cx, live, "a");
  EXPECT_EQ(anima_library_poll(cx, live), ANIMA_RELOAD_UNCHANGED);
  save("20");
  EXPECT_EQ(anima_library_poll(cx, live), ANIMA_RELOAD_RELOADED);
  save("= 3");
  EXPECT_EQ(anima_library_poll(cx, live), ANIMA_RELOAD_FAILED);
  EXPECT_THAT(error(), HasSubstr("a.toml:3"));
  EXPECT_EQ(matrix_of(a, "p").e, 20);
}

// Drawing

class Drawing : public Toys {
 protected:
  static constexpr int side = 16;
  static constexpr std::uint32_t red = 0xff0000ff;
  static constexpr std::uint32_t blue = 0xffff0000;

  Drawing() {
    place.x = place.y = 8;
    place.scale = 4;
  }

  void rasterize() {
    pixels.fill(0);
    ASSERT_TRUE(anima_rasterize(cx, pixels.data(), side, side, 0)) << error();
  }
  [[nodiscard]] std::uint32_t at(int x, int y) const { return pixels[y * side + x]; }
  [[nodiscard]] auto count(std::uint32_t pixel) const { return std::ranges::count(pixels, pixel); }

  anima_placement place = made(anima_placement_init);
  std::array<std::uint32_t, side * side> pixels{};
};

TEST_F(Drawing, RasterizingEmptiesTheList) {
  ASSERT_TRUE(anima_draw(cx, tile, &place));
  anima_bounds box;
  ASSERT_TRUE(anima_list_bounds(cx, &box));
  EXPECT_THAT((std::array{box.left, box.top, box.right, box.bottom}), ElementsAre(4, 4, 12, 12));
  rasterize();
  EXPECT_EQ(count(red), 64);
  rasterize();
  EXPECT_THAT(pixels, Each(0));
}

TEST_F(Drawing, WhatIsDrawnOutlivesItsAnimatorAndItsLibraries) {
  const anima_library second = anima_library_load(cx, toys_path().c_str());
  ASSERT_TRUE(anima_attach(cx, tile, "needle", second, "dot"));
  const anima_color green{0, 1, 0, 1};
  ASSERT_TRUE(anima_set_paint(cx, tile, "face", &green));
  ASSERT_TRUE(anima_library_destroy(cx, second) && anima_library_destroy(cx, library));
  ASSERT_TRUE(anima_draw(cx, tile, &place) && anima_animator_destroy(cx, tile));
  rasterize();
  EXPECT_EQ(count(blue), 16);
  EXPECT_EQ(count(0xff00ff00), 48);
}

TEST_F(Drawing, SurfacesHaveFormatsAndAreNeverOverrun) {
  anima_surface surface = made(anima_surface_init);
  surface.pixels = pixels.data();
  surface.width = surface.height = side;
  surface.byte_count = sizeof pixels - 1;
  surface.format = ANIMA_PIXELS_BGRA;
  anima_draw(cx, tile, &place);
  EXPECT_FALSE(anima_rasterize_surface(cx, &surface));
  EXPECT_THAT(error(), HasSubstr("too few"));
  EXPECT_THAT(pixels, Each(0));
  EXPECT_FALSE(anima_rasterize(cx, pixels.data(), side, side, side - 1));

  ++surface.byte_count;
  anima_draw(cx, tile, &place);
  ASSERT_TRUE(anima_rasterize_surface(cx, &surface));
  EXPECT_EQ(count(blue), 64);

  std::array<std::uint8_t, 2 * side> bits{};
  surface.pixels = bits.data();
  surface.byte_count = bits.size();
  surface.format = ANIMA_PIXELS_ONE_BIT;
  place.tint = {1, 1, 1, 1};
  anima_draw(cx, tile, &place);
  ASSERT_TRUE(anima_rasterize_surface(cx, &surface));
  EXPECT_THAT((std::array{bits[6], bits[8], bits[9]}), ElementsAre(0, 0x0f, 0xf0));
}

TEST_F(Drawing, StrokesGradientsMasksAndGroups) {
  const anima_path line = anima_path_parse(cx, "M0 2H16");
  anima_stroke stroke = made(anima_stroke_init);
  const std::array dash{4.f, 4.f};
  stroke.width = 2;
  stroke.dash = dash.data();
  stroke.dash_count = 2;
  ASSERT_TRUE(anima_draw_stroke(cx, line, &stroke, nullptr));
  rasterize();
  EXPECT_EQ(count(0xffffffff), 16);
  EXPECT_TRUE(anima_path_stroke_contains(cx, line, &stroke, 1, 2.5f));
  EXPECT_FALSE(anima_path_stroke_contains(cx, line, &stroke, 5, 2.5f));

  const anima_path all = anima_path_create(cx);
  anima_path_add_rectangle(cx, all, 0, 0, side, side, 0);
  const std::array<anima_gradient_stop, 2> stops{{{0.5f, {1, 0, 0, 1}}, {0.5f, {0, 0, 1, 1}}}};
  anima_gradient gradient = made(anima_gradient_init);
  gradient.stops = stops.data();
  gradient.stop_count = 2;
  gradient.to = {side, 0};
  anima_draw_style style = made(anima_draw_style_init);
  style.gradient = &gradient;
  ASSERT_TRUE(anima_begin_mask(cx) && anima_draw(cx, tile, &place) && anima_push_mask(cx, 1));
  ASSERT_TRUE(anima_draw_fill(cx, all, &style) && anima_pop(cx));
  rasterize();
  EXPECT_THAT((std::array{at(1, 8), at(8, 8), at(14, 8)}), ElementsAre(red, 0, blue));

  ASSERT_TRUE(anima_push_group(cx, 0.5f, ANIMA_BLEND_NORMAL));
  ASSERT_TRUE(anima_draw(cx, tile, &place) && anima_draw(cx, tile, &place) && anima_pop(cx));
  rasterize();
  EXPECT_NEAR(at(8, 8) >> 24U, 127.5, 1);
}

TEST_F(Drawing, PathsMorph) {
  const std::array paths{anima_path_parse(cx, "M0 0H2"), anima_path_parse(cx, "M0 0H3H10")};
  const anima_path between = anima_path_create(cx);
  const float weight = 0.5f;
  ASSERT_TRUE(anima_match_paths(cx, paths.data(), 2)) << error();
  ASSERT_TRUE(anima_path_set_morph(cx, between, paths[0], &paths[1], &weight, 1));
  EXPECT_NEAR(anima_path_length(cx, between), 6, 1e-3);
  EXPECT_FALSE(anima_path_set_morph(cx, paths[1], paths[0], &paths[1], &weight, 1));
  EXPECT_NEAR(anima_path_length(cx, paths[1]), 10, 1e-3);
}

TEST_F(Drawing, TextIsSetOnAPartOrDrawnAlone) {
  const auto width = [&] {
    anima_bounds box{};
    EXPECT_TRUE(anima_list_bounds(cx, &box) && anima_list_clear(cx));
    return box.right - box.left;
  };
  const anima_animator sign = anima_animator_create(cx, library, "sign");
  ASSERT_TRUE(anima_set_text(cx, sign, "label", "8080")) << error();
  anima_draw(cx, sign, &place);
  const float on_a_part = width();
  ASSERT_TRUE(anima_draw_text(cx, library, "digits", "8080", nullptr, &place));
  EXPECT_NEAR(width(), on_a_part, 0.05);

  anima_text_style style = made(anima_text_style_init);
  style.text_size = 4;
  style.align = ANIMA_ALIGN_LEFT;
  anima_bounds box;
  ASSERT_TRUE(anima_measure_text(cx, library, "digits", "8080", &style, &box));
  EXPECT_EQ(box.left, 0);
  EXPECT_NEAR(box.right, on_a_part, 1);
  EXPECT_GT(on_a_part, 6);
}

TEST_F(Drawing, TrianglesCoverTheShapeInBatches) {
  anima_draw_style style = made(anima_draw_style_init);
  style.blend = ANIMA_BLEND_ADD;
  anima_draw(cx, tile, &place);
  anima_draw_fill(cx, anima_path_parse(cx, "M0 0H3V2H0Z"), &style);
  anima_mesh_options options = made(anima_mesh_options_init);
  options.feather = 0;
  anima_mesh mesh = made(anima_mesh_init);
  ASSERT_TRUE(anima_build_mesh(cx, &options, &mesh));
  ASSERT_EQ(mesh.batch_count, 2);
  EXPECT_EQ(mesh.batches[1].blend, ANIMA_BLEND_ADD);

  const auto area = [&](const anima_mesh_batch& batch) {
    float sum = 0;
    for (std::uint32_t i = batch.first_index; i < batch.first_index + batch.index_count; i += 3) {
      const anima_vertex* v = mesh.vertices;
      const auto [a, b, c] =
          std::array{v[mesh.indices[i]], v[mesh.indices[i + 1]], v[mesh.indices[i + 2]]};
      sum += std::abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
    }
    return sum;
  };
  EXPECT_NEAR(area(mesh.batches[0]), 64, 0.01);
  EXPECT_NEAR(area(mesh.batches[1]), 6, 0.01);
  EXPECT_THAT(mesh.vertices[0].color, ElementsAre(255, 0, 0, 255));
}

TEST_F(Drawing, ASteadyFrameTakesNoMemory) {
  ASSERT_TRUE(anima_open_mixer(cx, nullptr));
  std::array<float, 1600> samples{};
  const auto play = [&] {
    for (int frame = 0; frame < 70; ++frame) {
      anima_fire(cx, tile, "nudge");
      anima_set(cx, tile, "power", 0);
      if (anima_update(cx, tile, 1. / 60) > 0) anima_play_cues(cx, tile, nullptr);
      anima_draw(cx, tile, &place);
      anima_rasterize(cx, pixels.data(), side, side, 0);
      anima_mix(cx, samples.data(), samples.size() / 2);
    }
  };
  play();
  const std::size_t before = allocations();
  play();
  EXPECT_EQ(allocations(), before);
}

// Sound

class Sounds : public Toys {
 protected:
  Sounds() { anima_open_mixer(cx, nullptr); }

  /// The loudest sample on the left in the second half of a tenth of a second.
  float listen() {
    std::vector<float> samples(2 * 4800);
    EXPECT_TRUE(anima_mix(cx, samples.data(), 4800));
    float peak = 0;
    for (std::size_t i = 4800; i < samples.size(); i += 2) peak = std::max(peak, samples[i]);
    return peak;
  }
};

TEST_F(Sounds, AHeldVoiceIsChangedAndOutlivesItsLibrary) {
  ASSERT_TRUE(anima_add_bus(cx, "world"));
  anima_sound_options options = made(anima_sound_options_init);
  options.bus = "world";
  const anima_sound hum = anima_play_voice(cx, library, "hum", &options);
  ASSERT_TRUE(anima_animator_destroy(cx, tile) && anima_library_destroy(cx, library));
  EXPECT_NEAR(listen(), 0.4, 0.01);
  ASSERT_TRUE(anima_sound_set(cx, hum, "level", 0.5f, 0));
  EXPECT_NEAR(listen(), 0.2, 0.01);
  ASSERT_TRUE(anima_sound_set_gain(cx, hum, 0.5f, 0) && anima_bus_set_gain(cx, "world", 0.5f, 0));
  EXPECT_NEAR(listen(), 0.05, 0.005);
  EXPECT_FALSE(anima_sound_set(cx, hum, "levle", 1, 0));
  EXPECT_THAT(error(), HasSubstr(R"(did you mean "level"?)"));

  ASSERT_TRUE(anima_sound_release(cx, hum));
  EXPECT_EQ(listen(), 0);
  EXPECT_FALSE(anima_sound_playing(cx, hum));
  EXPECT_FALSE(anima_sound_stop(cx, hum));
}

TEST_F(Sounds, DestroyingAnAnimatorReleasesWhatItsStateHolds) {
  anima_set(cx, tile, "power", 1);
  ASSERT_EQ(anima_update(cx, tile, 0.01), 1);
  ASSERT_TRUE(anima_play_cues(cx, tile, nullptr));
  EXPECT_NEAR(listen(), 0.4, 0.01);
  anima_animator_destroy(cx, tile);
  EXPECT_EQ(listen(), 0);
}

TEST_F(Sounds, AnotherThreadMixesWhileLibrariesComeAndGo) {
  std::atomic<bool> over = false;
  std::atomic<bool> heard = false;
  std::thread audio([&] {
    std::array<float, 128> samples{};
    while (!over) {
      anima_mix(cx, samples.data(), 64);
      if (samples[100] != 0) heard = true;
    }
  });
  for (int i = 0; i < 20 || !heard; ++i) {
    const anima_library brief =
        anima_library_parse(cx, "[[voice]]\nname = 'v'\nduration = 1\npartial = [{ gain = 0.1 }]");
    anima_play_voice(cx, brief, "v", nullptr);
    EXPECT_TRUE(anima_library_destroy(cx, brief));
    if (i == 5000) break;
  }
  over = true;
  audio.join();
  EXPECT_TRUE(heard);
}

// Eases, springs and tweens

class Tweens : public Toys {
 protected:
  anima_tweener tweener = anima_tweener_create(cx);
};

TEST_F(Tweens, EasesAndSpringsKeepTheirFormulas) {
  EXPECT_EQ(anima_ease(cx, "in_quad", 0.5f), 0.25f);
  EXPECT_EQ(anima_ease(cx, nullptr, 0.5f), 0.5f);
  EXPECT_NEAR(anima_damp(8, 0, 0.5, 1), 2, 1e-6);

  // Critically damped: 1 - (1 + 2) / e^2 of the way, after its smooth time.
  anima_spring spring = made(anima_spring_init);
  spring.target_x = 100;
  for (int i = 0; i < 4; ++i) ASSERT_TRUE(anima_spring_update(cx, &spring, 0.05));
  EXPECT_NEAR(spring.x, 100 * (1 - 3 / std::exp(2.)), 1e-3);
  EXPECT_FALSE(anima_spring_settled(cx, &spring, 0.01));
  anima_spring_update(cx, &spring, 5);
  EXPECT_TRUE(anima_spring_settled(cx, &spring, 0.01));
}

TEST_F(Tweens, ASequenceMovesEachTypeAndLeavesEvents) {
  float x = 0;
  double y = 0;
  std::int32_t z = 0;
  anima_color color{0, 0, 0, 1};
  anima_vec2 point{};
  const anima_color white{1, 1, 1, 1};
  const std::array<anima_vec2, 3> corner{{{0, 0}, {6, 0}, {6, 2}}};
  const std::array together{anima_by(cx, ANIMA_DOUBLE, &y, 8, 1, "in_quad"),
                            anima_from_to(cx, ANIMA_INT32, &z, 10, 20, 1, nullptr),
                            anima_color_to(cx, &color, &white, 1, nullptr),
                            anima_along(cx, &point, corner.data(), 3, 0, 0, 1, nullptr)};
  const std::array steps{anima_to(cx, ANIMA_FLOAT, &x, 100, 1, nullptr), anima_call(cx, 7),
                         anima_parallel(cx, together.data(), 4)};
  const anima_playback play = anima_tweener_play(
      cx, tweener, anima_on_complete(cx, anima_sequence(cx, steps.data(), 3), 9));
  ASSERT_NE(play.id, 0) << error();
  EXPECT_FALSE(anima_motion_destroy(cx, steps[0]));

  anima_tweener_update(cx, tweener, 1.5);
  EXPECT_THAT((std::array<double, 4>{x, y, 1. * z, point.x}), ElementsAre(100, 2, 15, 4));
  EXPECT_NEAR(color.r, 0.389, 0.002);  // Oklab's lightness of one half.
  EXPECT_EQ(anima_tweener_event(cx, tweener), 7);
  EXPECT_EQ(anima_tweener_event(cx, tweener), 0);
  ASSERT_TRUE(anima_playback_finish(cx, play));
  EXPECT_EQ(anima_tweener_event(cx, tweener), 9);
  EXPECT_TRUE(anima_playback_done(cx, play));
  EXPECT_FALSE(anima_playback_restart(cx, play));
}

TEST_F(Tweens, AKeptPlayCanBeScrubbedAfterItsEnd) {
  float x = 0;
  const anima_motion there = anima_to(cx, ANIMA_FLOAT, &x, 10, 1, nullptr);
  const anima_playback play =
      anima_tweener_play(cx, tweener, anima_keep(cx, anima_repeat(cx, anima_yoyo(cx, there), 2)));
  anima_tweener_update(cx, tweener, 5);
  ASSERT_TRUE(anima_playback_seek(cx, play, 3.5));
  EXPECT_FLOAT_EQ(x, 5);
  anima_playback_info info = made(anima_playback_info_init);
  ASSERT_TRUE(anima_get_playback(cx, play, &info));
  EXPECT_EQ(info.duration, 4);
  ASSERT_TRUE(anima_tweener_destroy(cx, tweener));
  EXPECT_FALSE(anima_playback_seek(cx, play, 0));
}

TEST_F(Tweens, ANestedMistakeIsReportedByThePlay) {
  float x = 0;
  const std::array steps{anima_to(cx, ANIMA_FLOAT, &x, 1, 1, "out_bak"), anima_delay(cx, 1)};
  EXPECT_EQ(anima_tweener_play(cx, tweener, anima_sequence(cx, steps.data(), 2)).id, 0);
  EXPECT_THAT(error(), HasSubstr("out_back"));

  anima_motion deep = anima_delay(cx, 1);
  for (int i = 0; i < 1000; ++i) deep = anima_sequence(cx, &deep, 1);
  EXPECT_THAT(error(), HasSubstr("over 100 deep"));
  anima_motion wide = anima_delay(cx, 1);
  for (int i = 0; i < 64; ++i) {
    const std::array twice{anima_motion_copy(cx, wide), wide};
    wide = anima_parallel(cx, twice.data(), 2);
  }
  EXPECT_THAT(error(), HasSubstr("over 1,000,000 members"));
}

}  // namespace
}  // namespace anima::testing
