#include "menu.hpp"

#include "album.hpp"

namespace updraft {
namespace {

constexpr float spacing = 46;
/// Where the cursor waits on a row that the keys have chosen.
constexpr Vec2 beside{-126, 0};

}  // namespace

Menu::Menu(Game& game, float top, const std::vector<Entry>& entries) : game_(game) {
  for (const Entry& entry : entries) {
    rows_.push_back({.entry = entry,
                     .at = {view.x / 2, top + spacing * static_cast<float>(rows_.size())},
                     .thrown = entry.is_on && entry.is_on() ? 1.f : 0.f});
  }
  highlight_.reset(rows_[0].at);
  if (!game.input.pointing()) game.cursor.aim_at(rows_[0].at + beside);
  tweens_.play(
      stagger(rows_, 60ms, [](Row& row) { return to(&row.shown, 1.f, 400ms, ease::out_cubic); }));
}

Menu::Entry Menu::collection(Game& game) {
  return {"Collection", [&game] { game.screens.push<Album>({&game}); }};
}

Menu::Entry Menu::reduce_motion(Game& game) {
  return {"Reduce Motion", [&game] { game.progress.set_reduce_motion(!game.calm()); },
          [&game] { return game.calm(); }};
}

void Menu::select(int index) {
  if (index != selected_) game_.tick(660);
  selected_ = index;
}

int Menu::row_at(Vec2 point) const {
  for (int i = 0; i < std::ssize(rows_); ++i) {
    if (pill_.contains(point - rows_[i].at)) return i;
  }
  return -1;
}

void Menu::update(Time step) {
  const Action action = game_.input.action();
  const int pointed = game_.input.pointing() ? row_at(game_.input.pointer()) : -1;
  if (pointed >= 0) select(pointed);
  if (action == Action::up || action == Action::down) {
    const auto count = static_cast<int>(rows_.size());
    select((selected_ + (action == Action::down ? 1 : count - 1)) % count);
    game_.cursor.aim_at(rows_[selected_].at + beside);
  }

  tweens_.update(step);
  highlight_.set_options({.smooth_time = game_.calm() ? 0ms : 70ms, .bounce = 0.2f});
  highlight_.update(rows_[selected_].at, step);
  for (Row& row : rows_) {
    if (row.entry.is_on) row.thrown = damp(row.thrown, row.entry.is_on() ? 1.f : 0.f, 30ms, step);
  }

  if (action == Action::confirm || (action == Action::click && pointed >= 0)) {
    game_.tick(880);
    rows_[selected_].entry.choose();
  }
}

void Menu::draw() const {
  game_.list.add({.outline = &pill_,
                  .matrix = placed(highlight_.value()),
                  .fill = faded(mist, 0.16f * rows_[0].shown)});
  for (const Row& row : rows_) {
    const Vec2 at = row.at + Vec2{0, game_.slide(18) * (1 - row.shown)};
    const Color ink = &row == &rows_[selected_] ? gold : paper;
    game_.write(row.entry.label,
                {.at = at + Vec2{0, 7}, .size = 20, .color = faded(ink, row.shown)});
    if (row.entry.is_on) draw_switch(row, at + Vec2{112, 0});
  }
}

void Menu::draw_switch(const Row& row, Vec2 at) const {
  game_.list.add({.outline = &slot_,
                  .matrix = placed(at),
                  .fill = lerp(faded(mist, 0.3f), gold, row.thrown),
                  .opacity = row.shown});
  game_.list.add({.outline = &knob_,
                  .matrix = placed(at + Vec2{lerp(-7.f, 7.f, row.thrown), 0}),
                  .fill = lerp(paper, slate, row.thrown),
                  .opacity = row.shown});
}

}  // namespace updraft
