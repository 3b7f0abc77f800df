#include "check/checker.hpp"

#include <gtest/gtest.h>

#include "support/files.hpp"

namespace anima::check {
namespace {

std::string egg(std::string_view shell) {
  return R"([[figure]]
name = "egg"
part = [{name = "yolk", shape = "orb"}, {name = "shell", shape = "orb", radius = )" +
         std::string{shell} + "}]";
}

TEST(Checker, FollowsEditsWhenItIsKept) {
  testing::ScratchFolder folder;
  const std::filesystem::path file = folder.write("egg.toml", egg("2"));
  detail::Loader loader{{file}};
  Checker checker;
  const auto checks_after = [&](std::string_view shell) {
    loader.set_override(file.string(), egg(shell));
    std::string names;
    for (const Finding& finding : checker.check(*loader.load()).findings) names += finding.check;
    return names;
  };
  EXPECT_EQ(checks_after("2"), "hidden part");
  EXPECT_EQ(checks_after("2"), "hidden part");
  EXPECT_EQ(checks_after("0.5"), "");
  EXPECT_EQ(checks_after("\"oops\""), "load");
  EXPECT_EQ(checks_after("3"), "hidden part");
}

}  // namespace
}  // namespace anima::check
