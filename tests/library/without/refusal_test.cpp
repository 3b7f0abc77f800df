// The pack reader as ANIMA_WITHOUT="constraints;machines" builds it.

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

}  // namespace
}  // namespace anima::testing
