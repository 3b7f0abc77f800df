// What format 2 stores, from TOML and from packs.

#include <gmock/gmock.h>

#include <functional>

#include "core/evaluator.hpp"
#include "library/pack/pack_format.hpp"
#include "library/packing.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;
using detail::FigureDef;
using detail::LibraryAccess;
using detail::MachineDef;
using detail::Operation;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Optional;

Library puppet_source() {
  return must_load(load_library(source_path("tests/data/format2/puppet.toml")));
}

const FigureDef& only_figure(const Library& library) {
  return *LibraryAccess::listed(library).figures.at(0);
}

float run(const detail::Program& program, float speed, float grounded = 0, float jump = 0) {
  return program.run(std::array{speed, grounded, jump}, -7);
}

void expect_puppets_machine(const MachineDef& machine) {
  EXPECT_THAT(machine.inputs,
              ElementsAre(FieldsAre("speed", 0.1f, false), FieldsAre("grounded", 1, false),
                          FieldsAre("jump", 0, true)));
  EXPECT_THAT(machine.clips, ElementsAre("stand", "run", "leap"));
  const detail::LayerDef& body = machine.layers.at(0);
  const detail::LayerDef& wag = machine.layers.at(1);
  EXPECT_EQ(std::tuple(body.name, body.mask.size(), body.adds), std::tuple("body", 0, false));
  EXPECT_EQ(run(body.weight, 0), -7);
  EXPECT_THAT(wag.mask, ElementsAre("tail", "h*"));
  EXPECT_TRUE(wag.adds);
  EXPECT_EQ(run(wag.weight, 0), 0.5f);
  EXPECT_THAT(wag.states.at(0).points, IsEmpty());

  const detail::StateDef& move = body.states.at(0);
  EXPECT_THAT(move.points, ElementsAre(FieldsAre(0, 0), FieldsAre(4, 1)));
  EXPECT_EQ(run(move.by, 3), 3);
  EXPECT_EQ(run(move.speed, 3), 2.5f);
  EXPECT_TRUE(move.speed.reads(0));
  EXPECT_FALSE(move.speed.reads(1));
  const detail::StateDef& dial = body.states.at(2);
  EXPECT_EQ(std::tuple(dial.name, dial.points.at(0).clip), std::tuple("dial", 2));
  EXPECT_EQ(run(dial.time, 0.1f), 0.25f);
  EXPECT_EQ(run(dial.time, 2), 0.5f);
  EXPECT_EQ(run(dial.time, 0), 0) << "a result that is not finite";

  const auto any = ::testing::_;
  ASSERT_THAT(body.transitions,
              ElementsAre(FieldsAre(ElementsAre(0, 2), 1, any, Time{}, false, Time{250ms}),
                          FieldsAre(ElementsAre(1), 0, any, Time{500ms}, false, Time{}),
                          FieldsAre(IsEmpty(), 2, any, Time{}, true, Time{})));
  EXPECT_EQ(run(body.transitions[0].when, 0, 1, 0), 0);
  EXPECT_EQ(run(body.transitions[0].when, 0, 1, 1), 1);
  EXPECT_EQ(run(body.transitions[0].when, 0, 0, 0), 1);
  EXPECT_EQ(run(body.transitions[1].when, 2, 1), 1);
  EXPECT_EQ(run(body.transitions[1].when, 1, 1), 0);
}

void expect_puppet(const Library& library) {
  const FigureDef& puppet = only_figure(library);
  ASSERT_TRUE(puppet.machine);
  expect_puppets_machine(*puppet.machine);
  ASSERT_EQ(puppet.clips.size(), 3);
  EXPECT_EQ(puppet.clips[2]->name, "leap");
  EXPECT_TRUE(puppet.clips[0]->essential);
  EXPECT_FALSE(puppet.clips[1]->essential);
  EXPECT_TRUE(puppet.clips[1]->tracks.at(0).essential);
  EXPECT_FALSE(puppet.clips[1]->tracks.at(1).essential);
  EXPECT_TRUE(puppet.burst->world_space);
  EXPECT_FALSE(puppet.parts.at(6).sway);
  EXPECT_THAT(puppet.parts.at(7).sway, Optional(FieldsAre(1, 0.75f, 30)));
  EXPECT_THAT(puppet.parts.at(8).sway, Optional(FieldsAre(2, 0.75f, 30)));
  EXPECT_THAT(puppet.parts.at(9).sway, Optional(FieldsAre(0.5f, 0.3f, 60)));
  using enum detail::ConstraintKind;
  EXPECT_THAT(puppet.constraints,
              ElementsAre(FieldsAre("look", aim, 1, 6, 0.5f, 90, FieldsAre(-40, 20), 2, true),
                          FieldsAre("", ik, 5, 6, 1, 0, FieldsAre(-180, 180), 3, false)));
  EXPECT_THAT(puppet.paints, ElementsAre("dye", "cloth", "robe"));
  EXPECT_THAT(puppet.paint_uses,
              ElementsAre(FieldsAre(0, -1, -1), FieldsAre(1, -1, -1), FieldsAre(0, 0, 0),
                          FieldsAre(1, 0, 0), FieldsAre(2, 0, -1)));
  EXPECT_TRUE(library.voice("coin"));
}

TEST(FormatTwo, SaysTheSameInTomlInItsPackAndInTheStoredPack) {
  const Library written = puppet_source();
  expect_puppet(written);
  for (const Bytes& bytes : {pack_of(written), stored_pack("format2/puppet.pack")}) {
    expect_puppet(must_load(Library::from_pack(bytes)));
  }
}

TEST(FormatOnePack, IsWrittenAgainWithTheSameBytes) {
  const Bytes bytes = fixture_pack();
  EXPECT_TRUE(pack_of(must_load(Library::from_pack(bytes))) == bytes);
}

TEST(Pack, StatesTheLeastFormatThatItNeeds) {
  const auto formats = [](const std::string& toml) {
    const Bytes bytes = pack_of(library_of("format = 2\n" + toml));
    return std::pair<int, int>(word_at(bytes, 12), word_at(bytes, 16));
  };
  const auto figure = [](const std::string& keys, const std::string& part = "x = '1 && !0'") {
    return "[figure]\nname = 'f'\nclips = []\n" + keys +
           "\npart = [{name = 'a'}, {name = 'b', shape = 'orb', " + part + "}]\n";
  };
  const std::string clip = "[clip]\nname = 'c'\nduration = 1\n";
  EXPECT_EQ(formats(figure("") + clip + "essential = false"), std::pair(1, 1));
  EXPECT_EQ(formats(figure("paints = {p = 'red'}", "fill = 'p'")), std::pair(2, 1));
  for (const std::string& toml : std::vector<std::string>{
           figure("", "sway = {}"), figure("constraint = {kind = 'aim', part = 'b', target = 'a'}"),
           clip + "essential = true",
           clip + "track = {channel = 'x', keys = [[0, 0]], essential = true}",
           "burst = {name = 'b', shape = 'orb', space = 'world'}",
           "machine = {name = 'm', layer = {name = 'l', states = {name = 's'}}}"}) {
    EXPECT_EQ(formats(toml), std::pair(2, 2)) << toml;
  }
}

TEST(Pack, HoldsWhatItsLibrarySaysThatItNeeds) {
  const Bytes bytes = pack_of(library_of(R"(
needs = { voices = ["coin"], figures = "moth", clips = "wake" }
machine = { name = "m", layer = { name = "l", states = { name = "s", clip = "breathe" } } })"));
  const Library packed = must_load(Library::from_pack(bytes));
  EXPECT_TRUE(packed.voice("coin"));
  EXPECT_TRUE(packed.figure("moth"));
  EXPECT_TRUE(packed.clip("wake"));
  EXPECT_TRUE(packed.clip("breathe"));
  EXPECT_FALSE(packed.figure("hare"));
}

TEST(FormatOnePack, StillGivesWayToACopyThatHasThePaintsNames) {
  const Library library = library_of(R"([figure]
name = "f"
paints = { skin = "red" }
part = { name = "a", shape = "orb", fill = "skin" })");
  ScratchFolder folder;
  const auto save = [&](const char* name, const FigureDef& figure) {
    detail::Contents contents;
    contents.figures = {std::make_shared<FigureDef>(figure)};
    const Bytes bytes = detail::write_pack(contents);
    return folder.write(name, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  };
  FigureDef old = only_figure(library);
  old.paints.clear();
  const Library both =
      must_load(load_libraries({save("new.anima", only_figure(library)), save("old.anima", old)}));
  EXPECT_THAT(only_figure(both).paints, ElementsAre("skin"));
}

TEST(BadPack, OfFormatTwoNamesTheAssetAndTheField) {
  using Edit = std::function<void(FigureDef&, MachineDef&)>;
  const auto steps = [](std::vector<detail::Program::Step> list) -> Edit {
    return [=](auto&, auto& m) { m.layers[0].weight.steps = list; };
  };
  const auto one = make_step(Operation::constant, 1);
  const auto add = make_step(Operation::add);
  std::vector deep(65, one);
  deep.insert(deep.end(), 64, add);
  const std::vector<std::pair<Edit, std::string>> cases{
      {[](auto& f, auto&) { f.parts[7].sway->period = 0; }, "a sway's period is out of range"},
      {[](auto& f, auto&) { f.constraints[0].part = 10; }, "a constraint's part is out"},
      {[](auto& f, auto&) { f.constraints[0].target = 9; }, "turns its own target"},
      {[](auto& f, auto&) { f.constraints[0].weight = 2; }, "a constraint's weight is out"},
      {[](auto& f, auto&) { f.constraints[0].limit = {9, 8}; }, "a constraint's limit is out"},
      {[](auto& f, auto&) { f.constraints[1].chain = 5; }, "a constraint's chain is out"},
      {[](auto& f, auto&) { f.constraints.assign(22, detail::ConstraintDef(f.constraints[1])); },
       "the number of turned parts is over the limit"},
      {[](auto& f, auto&) { f.paint_uses[2].stop = 2; }, "a paint's stop is out"},
      {[](auto& f, auto&) { f.paint_uses[4].part = -1; }, "a paint's part is out"},
      {[](auto& f, auto&) { f.clips.pop_back(); }, "a clip of its machine is not among its own"},
      {[](auto&, auto& m) { m.layers.clear(); }, "in machine \"strings\", the machine has no"},
      {[](auto&, auto& m) { m.layers[1].states.clear(); }, "a layer has no states"},
      {[](auto&, auto& m) { m.layers[0].states[0].points[1].at = 0; }, "does not rise"},
      {[](auto&, auto& m) { m.layers[0].states[1].points[0].clip = 3; }, "a state's clip is out"},
      {[](auto&, auto& m) { m.layers[0].transitions[0].to = 3; }, "a transition's state is out"},
      {steps({make_step(Operation::variable, 3)}), "an expression's input is out"},
      {steps({{200, 0}}), "an operation is out"},
      {steps({one, add}), "does not give one value"},
      {steps({one, one}), "does not give one value"},
      {steps(deep), "too deep"},
  };
  const Library library = puppet_source();
  for (const auto& [edit, reason] : cases) {
    auto figure = std::make_shared<FigureDef>(only_figure(library));
    auto machine = std::make_shared<MachineDef>(*figure->machine);
    figure->machine = machine;
    edit(*figure, *machine);
    detail::Contents contents;
    contents.figures = {figure};
    EXPECT_THAT(refusal_of(detail::write_pack(contents)), HasSubstr(reason));
  }
}

TEST(BadPack, WithAKeyFromALaterVersionNamesIt) {
  Bytes bytes = stored_pack("format2/puppet.pack");
  bytes.at(find_text(bytes, "damping")) = std::byte{'r'};
  detail::pack::seal(bytes);
  EXPECT_EQ(refusal_of(bytes),
            "the pack is too new: it needs the key \"ramping\", which this Anima lacks");
}

}  // namespace
}  // namespace anima::testing
