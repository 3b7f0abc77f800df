// What goes wrong in the TOML of machines, constraints, sway and needs.

#include "asset/loading.hpp"

namespace anima::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;

std::string times(int count, const std::string& before, const std::string& after) {
  std::string text;
  for (int i = 0; i < count; ++i) text += before + std::to_string(i) + after;
  return text;
}

/// These put `text` on line 3, 7, 6 and 7.
std::string in_inputs(const std::string& text) {
  return "[machine]\nname = 'm'\ninputs = {" + text + "}\nlayer = {name='l', states={name='s'}}";
}
const std::string layer_head =
    "[machine]\nname = 'm'\ninputs = {speed = 0, jump = 'trigger'}\n[[machine.layer]]\nname = "
    "'l'\n";
std::string in_layer(const std::string& text) {
  return layer_head + "states = [{name = 'move'}, {name = 'air'}]\n" + text;
}
std::string in_state(const std::string& text) {
  return layer_head + "states = {name = 'move', " + text + "}\n";
}
std::string in_transition(const std::string& text) {
  return in_layer("transitions = {from = 'move', to = 'air', " + text + "}");
}

const std::string runner =
    "\n[figure]\nname = 'f'\nmachine = 'm'\npart = [{name = 'body'}, {name = 'arm', repeat = 2}]\n";

/// `text` is on line 4.
std::string in_constraint(const std::string& text) {
  return "[figure]\nname = 'f'\npart = [{name='root'}, {name='thigh'}, {name='shin', "
         "parent='thigh'}, {name='foot', parent='shin'}, {name='goal'}, {name='eye', repeat=2}]\n"
         "constraint = [" +
         text + "]";
}

TEST(MachineErrors, NameWhatIsUnknownAndSuggestWhatIsNot) {
  expect_errors({
      {in_layer("transitions = {from = 'mov', to = 'air'}"), 7, "did you mean \"move\"?"},
      {in_layer("transitions = {from = '*', to = 'swim'}"), 7, "use move or air"},
      {in_transition("when = 'jump && sped > 1'"), 7, "unknown input \"sped\""},
      {in_transition("when = 'jump && sped > 1'"), 7, "^~~~ did you mean \"speed\"?"},
      {in_state("clip = 'breath'"), 6, "did you mean \"breathe\"?"},
      {in_state("blend = [[0, 'wake'], [1, 'relase']], by = 'speed'") + runner, 6,
       "unknown clip \"relase\" in machine \"m\""},
      {in_layer("mask = ['arm', 'bdy']") + runner, 7, "did you mean \"body\"?"},
      {in_layer("") + "[figure]\nname = 'f'\nmachine = 'mm'\npart = {name = 'a'}", 9,
       "unknown machine \"mm\" in figure \"f\""},
      {in_state("clip = 'c'") +
           "[clip]\nname='c'\nduration=1\ntrack={part='leg', channel='x', keys=[[0,0]]}" + runner,
       10, "figure \"f\" has no such part"},
      {in_layer("mode = 'additive'"), 7, "did you mean \"add\"?"},
      {"[needs]\nvoices = ['coin', 'con']", 2, "did you mean \"coin\"?"},
      {"[needs]\nvoice = 'coin'", 2, "did you mean \"voices\"?"},
  });
}

TEST(MachineErrors, RefuseWhatCannotBeMeant) {
  expect_errors({
      {in_state("blend = [[1, 'wake'], [0, 'release']], by = 'speed'"), 6, "0 follows 1"},
      {in_state("blend = [[1, 'wake'], [1, 'release']], by = 'speed'"), 6, "must rise"},
      {in_state("blend = [[0, 'wake']], by = 'speed'"), 6, "at least 2 points"},
      {in_state("blend = [[0, 'wake'], [1, 'release']]"), 6, "needs \"by\""},
      {in_state("clip = 'wake', by = 'speed'"), 6, "needs \"blend\""},
      {in_state("clip = 'wake', blend = [[0, 'wake'], [1, 'wake']], by = 0"), 6,
       "one or the other"},
      {layer_head + "states = [{name = 'a'}, {name = 'a'}]", 6, "another state \"a\""},
      {in_layer("[[machine.layer]]\nname = 'l'\nstates = {name = 'a'}"), 8, "another layer"},
      {layer_head + "states = []", 6, "is empty"},
      {layer_head, 5, "needs \"states\""},
      {"[machine]\nname = 'm'", 2, "needs \"layer\""},
      {in_layer("mask = []"), 7, "is empty"},
      {in_layer("weight = 50"), 7, "from 0 to 1"},
      {in_layer("transitions = {to = 'air'}"), 7, "needs \"from\""},
      {in_transition("after = 'finish'"), 7, "seconds or \"end\""},
      {in_transition("fade = -1"), 7, "from 0 to 3,600"},
      {in_transition("when = 'jump and speed'"), 7, "\"and\" is written &&"},
      {in_transition("when = 'jump | speed'"), 7, "\"or\" is written ||"},
      {in_transition("when = 'not jump'"), 7, "\"not\" is written !"},
      {in_transition("when = 'speed > 1e300'"), 7, "too large"},
      {in_transition("when = 'rand(1)'"), 7, "only in a figure's parts"},
      {in_inputs("max = 0"), 3, "expressions have already"},
      {in_inputs("count = 0"), 3, "expressions have already"},
      {in_inputs("2fast = 0"), 3, "cannot hold"},
      {in_inputs("go = 0, GO = 1"), 3, "duplicate key"},
      {in_inputs("go = 'triger'"), 3, "did you mean \"trigger\"?"},
      {plain_figure + "sway = {period = 0}", 6, "from 0.02 to 60"},
      {plain_figure + "sway = {dampnig = 1}", 6, "did you mean \"damping\"?"},
      {plain_figure + "[[figure.part]]\nname = 'a'\nrepeat = 2\nsway = {period = 'i'}", 9,
       "here i = 0"},
  });
}

TEST(Machine, HasExactLimits) {
  const auto expect_limit = [](int most, int line, const auto& make) {
    const Loaded loaded = load_text(make(most));
    EXPECT_TRUE(loaded->ok) << messages(loaded).substr(0, 300);
    expect_errors({{make(most + 1), line, "over the limit"}});
  };
  expect_limit(256, 3, [](int n) { return in_inputs(times(n, "a", " = 0,")); });
  expect_limit(256, 6,
               [](int n) { return layer_head + "states = [" + times(n, "{name='", "'},") + "]"; });
  expect_limit(64, 6, [](int n) {
    return in_state("by = 0, blend = [" + times(n, "[", ", 'wake'],") + "]");
  });
  expect_limit(511, 7,
               [](int n) { return in_transition("when = '" + times(n, "", "+") + "!speed'"); });
  expect_limit(63, 7, [](int n) {
    return in_transition("when = '" + times(n, "", "+(") + "speed" + std::string(n, ')') + "'");
  });
  expect_limit(32, 4, [](int n) {
    return in_constraint(times(n, "{name='", "', kind='ik', part='foot', target='goal'},"));
  });
}

TEST(ConstraintErrors, NameThePlaceAndTheCause) {
  const std::string look = "{name = 'look', kind = 'aim', part = 'foot', target = 'goal'";
  expect_errors({
      {in_constraint("{kind = 'aim', part = 'fot', target = 'goal'}"), 4, "did you mean \"foot\"?"},
      {in_constraint("{kind = 'aim', part = 'foot', target = 'gaol'}"), 4,
       "did you mean \"goal\"?"},
      {in_constraint("{kind = 'aim', part = 'eye', target = 'goal'}"), 4, "such as \"eye.0\""},
      {in_constraint("{kind = 'aim', part = 'foot', target = 'foot'}"), 4, "turns its own target"},
      {in_constraint("{kind = 'aim', part = 'thigh', target = 'foot'}"), 4,
       "turns its own target \"foot\", which descends from \"thigh\""},
      {in_constraint("{kind = 'ik', part = 'foot', target = 'goal', chain = 3}"), 4,
       "which descends from \"root\""},
      {in_constraint("{kind = 'ik', part = 'thigh', target = 'goal'}"), 4, "has fewer ancestors"},
      {in_constraint("{kind = 'ik', part = 'foot', target = 'goal', axis = 9}"), 4, "\"aim\""},
      {in_constraint(look + ", bend = 'clockwise'}"), 4, "only for kind = \"ik\""},
      {in_constraint(look + ", limit = [9, -9]}"), 4, "lower first"},
      {in_constraint(look + "}, " + look + '}'), 4, "another constraint \"look\""},
      {in_constraint("{part = 'foot', target = 'goal'}"), 4, "needs \"kind\""},
      {in_constraint("{kind = 'aim', part = 'foot'}"), 4, "needs \"target\""},
  });
}

TEST(Constraint, OfAFamilyFindsEachMembersOwnParts) {
  const std::string family = R"([family]
name = "k"
part = [{name = "root"}, {name = "leg", repeat = "count"}, {name = "goal"}]
constraint = {kind = "aim", part = "leg.1", target = "goal", limit = 15}
member = [{name = "a", number = 1, count = 2}, {name = "b", number = 2, count = )";
  const Loaded loaded = load_text(family + "5}]");
  ASSERT_TRUE(loaded->ok) << messages(loaded);
  EXPECT_EQ(named(loaded->listed.figures, "a")->constraints.at(0).target, 3);
  EXPECT_EQ(named(loaded->listed.figures, "b")->constraints.at(0).target, 6);
  EXPECT_THAT(named(loaded->listed.figures, "b")->constraints.at(0).limit, FieldsAre(-15, 15));
  expect_errors({{family + "1}]", 4, "for member \"b\""}});
}

TEST(Machine, IsReloadedWithTheFiguresThatRunIt) {
  detail::Loader loader;
  loader.set_override("figure.toml", runner);
  loader.set_override("machine.toml", in_state("clip = 'wake'"));
  const auto figure = [&] { return named(loader.load()->listed.figures, "f"); };
  const auto first = figure();
  EXPECT_EQ(first->clips.size(), 3);

  loader.set_override("machine.toml", "# moved down\n" + in_state("clip = 'wake'"));
  EXPECT_EQ(figure(), first);
  loader.set_override("machine.toml", in_state("clip = 'c'") + "[clip]\nname = 'c'\nduration = 1");
  EXPECT_THAT(figure()->machine->clips, ElementsAre("c"));
  EXPECT_EQ(figure()->clips.at(3)->name, "c");
}

}  // namespace
}  // namespace anima::testing
