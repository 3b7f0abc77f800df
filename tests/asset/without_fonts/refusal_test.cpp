// The loader as it is built where there are no font libraries.

#include "asset/loading.hpp"
#include "figure/rig.hpp"

namespace anima::testing {
namespace {

TEST(LoaderWithoutFonts, RefusesWhatNeedsThemAndSaysWhy) {
  const std::string why = "needs fonts, which this build of anima::asset lacks";
  expect_errors({
      {"[figure]\nname = 'f'\npart = {name = 't', shape = 'text', text = 'a', size = 2}", 3, why},
      {"[font]\nname = 'a'\ncharacters = 'a'", 2, why},
      {"[needs]\nfonts = 'tuffy'", 2, why},
  });
}

TEST(LoaderWithoutFonts, HasTheBuiltInFiguresWithoutTheirLabels) {
  const Library library = builtin_library();
  EXPECT_FALSE(library.font("tuffy"));
  Animator button{library.figure("ui_button")};
  EXPECT_FALSE(button.set_text("label", "Go"));
  EXPECT_EQ(button.part_at({1.5f, 0}), button.figure().find_part("face"));
}

}  // namespace
}  // namespace anima::testing
