// The examples of docs/stage.md.

#include <anima/anima.hpp>
#include <anima/asset/slots_file.hpp>

#include <gtest/gtest.h>

#include "support/files.hpp"

namespace anima {
namespace {

using namespace std::chrono_literals;

struct Input {
  bool escape = false;
  bool quit = false;
};

enum class Choice { resume, quit };

struct Pause {
  struct Params {
    const Input* input;
  };
  using Result = Choice;
  static constexpr bool transparent_draw = true;  // the game shows, but stands still

  void update(StateStack& stack) const {
    if (params.input->quit) stack.pop(Choice::quit);
  }

  Params params;
};

struct Game {
  struct Params {
    const Input* input;
  };

  void update(StateStack& stack) const {
    if (!params.input->escape) return;
    stack.push<Pause>({params.input}, [&stack](Choice choice) {
      if (choice == Choice::quit) stack.clear();
    });
  }

  Params params;
};

TEST(StageManual, APauseMenuQuitsTheGameUnderAFixedStep) {
  Input input{.escape = true};
  StateStack stack;
  stack.push<Game>({&input});
  FixedStep clock;

  const auto frame = [&](Time elapsed) {
    for (int due = clock.advance(elapsed); due > 0; --due) stack.update(clock.step());
    stack.draw();
  };
  frame(16ms);
  EXPECT_EQ(stack.size(), 1);
  frame(40ms);
  EXPECT_EQ(stack.size(), 2);
  input.quit = true;
  frame(17ms);
  EXPECT_TRUE(stack.empty());
}

Result<void> record(const std::filesystem::path& path, double score) {
  Result<SaveSlots> slots = load_slots(path);  // no file yet: empty slots
  if (!slots) return slots.error();            // damaged: it stays as it is
  if (score > slots->get(0, -1)) slots->set(0, score);
  return save_slots(path, *slots);
}

TEST(StageManual, TheBestScoreIsKept) {
  const testing::ScratchFolder folder;
  for (const double score : {0, 70, 30}) EXPECT_TRUE(record(folder.path() / "save", score));
  EXPECT_EQ(load_slots(folder.path() / "save")->get(0), 70);
}

TEST(StageManual, SplitGivesTypedFields) {
  const auto [count, size, color] = *pico8::split<int, float, std::string_view>("1,2.5,red");
  EXPECT_EQ(count, 1);
  EXPECT_EQ(size, 2.5f);
  EXPECT_EQ(color, "red");
}

}  // namespace
}  // namespace anima
