// The pack reader as ANIMA_WITHOUT="constraints;machines;strokes;masks;morphs" builds it.

#include "library/packing.hpp"

namespace anima::testing {
namespace {

TEST(PackReaderWithoutFeatures, RefusesAPackThatNeedsOneByItsName) {
  const std::string figure =
      "[figure]\nname = 'f'\npart = [{name = 'a'}, {name = 'b', sway = {}}]\n";
  const auto refusal = [](const std::string& toml) {
    return refusal_of(pack_of(library_of(toml)));
  };
  EXPECT_EQ(
      refusal(figure + "constraint = {kind = 'aim', part = 'b', target = 'a'}"),
      "the pack needs the feature \"constraints\", which ANIMA_WITHOUT left out of this build");
  EXPECT_EQ(refusal("machine = {name = 'm', layer = {name = 'l', states = {name = 's'}}}"),
            "the pack needs the feature \"machines\", which ANIMA_WITHOUT left out of this build");
  const Bytes neither = pack_of(library_of(figure));
  EXPECT_TRUE(must_load(Library::from_pack(neither)).figure("f"));
}

TEST(PackReaderWithoutFeatures, RefusesALookByTheFeatureThatItNeeds) {
  const auto pack_with = [](const std::string& keys, const std::string& channel = "x") {
    return pack_of(library_of(
        "[figure]\nname = 'f'\npart = [{name = 'a', shape = 'box'}, {name = 'b', shape = 'orb'" +
        keys + "}]\n[clip]\nname = 'c'\nduration = 1\ntrack = {keys = [[0, 1]], channel = '" +
        channel + "'}"));
  };
  const auto needs = [](const std::string& feature) {
    return "the pack needs the feature \"" + feature +
           "\", which ANIMA_WITHOUT left out of this build";
  };
  EXPECT_EQ(refusal_of(pack_with(", stroke = 'red'")), needs("strokes"));
  EXPECT_EQ(refusal_of(pack_with("", "trim_end")), needs("strokes"));
  EXPECT_EQ(refusal_of(pack_with(", mask = 'a'")), needs("masks"));
  EXPECT_EQ(refusal_of(pack_with(", blend = 'add'")), needs("masks"));
  EXPECT_EQ(refusal_of(pack_with(", forms.big = {radius = 2}")), needs("morphs"));
  EXPECT_EQ(refusal_of(pack_with("", "width")), needs("morphs"));
  const Bytes still = pack_with(", skew = 9", "scale_x");
  EXPECT_TRUE(must_load(Library::from_pack(still)).figure("f"));
}

}  // namespace
}  // namespace anima::testing
