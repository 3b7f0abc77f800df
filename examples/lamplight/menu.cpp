#include "menu.hpp"

#include <array>
#include <utility>

#include "play.hpp"

namespace lamplight {
namespace {

/// In the order of `Menu::Kind`.
constexpr std::array<std::string_view, 4> headings{"Lamplight", "Paused", "The beacon is lit",
                                                   "The dark has won"};
constexpr Color cream = Color::hex(0xfff1dc);

}  // namespace

Menu::Menu(Params params)
    : transparent_update(params.kind != Kind::pause), game_(*params.game), kind_(params.kind) {
  game_.note(headings[static_cast<int>(kind_)]);
  if (kind_ == Kind::won || kind_ == Kind::lost) {
    add("Again", [this] { game_.screens.reset<Play>({&game_}); });
  } else {
    add(kind_ == Kind::title ? "Play" : "Resume", [this] { game_.screens.pop(); });
  }
  add(
      "Reduce Motion", [this] { game_.note(game_.reduce_motion ? "less motion" : "full motion"); },
      &game_.reduce_motion);
  add(
      "Sound",
      [this] {
        for (const char* bus : buses) game_.mixer.set_bus(bus, {.mute = !game_.sound});
      },
      &game_.sound);
  add("Quit", [this] { game_.screens.clear(); });
  hush(kind_ == Kind::pause);

  tweens_.set_reduce_motion(game_.reduce_motion);
  tweens_.play(parallel(to(&shown_, 1.f, 300ms), stagger(rows_, 60ms, [](Row& row) {
                          return parallel(to(&row.placement.opacity, 1.f, 200ms),
                                          from(&row.placement.scale, 36.f, 350ms, ease::out_back));
                        })));
}

Menu::~Menu() { hush(false); }

void Menu::hush(bool paused) {
  for (const char* bus : buses) game_.mixer.set_bus(bus, {.pause = paused});
}

void Menu::add(std::string_view label, std::function<void()> choose, bool* setting) {
  const Vec2 at{view.x / 2, 230 + 72 * static_cast<float>(rows_.size())};
  Row& row = rows_.emplace_back(Row{Animator{game_.library.figure("ui_button")},
                                    {.at = at, .scale = 46, .opacity = 0, .group = true},
                                    std::move(choose),
                                    setting});
  row.button.set_text("label", label);
  row.button.set("width", 5.4f);
  if (setting == nullptr) return;
  row.toggle = Animator{game_.library.figure("ui_toggle")};
  row.toggle.set("on", *setting);
  row.toggle.update(1s);
}

void Menu::update(StateStack& screens, Time step) {
  const Controls& controls = game_.controls;
  // The press that opened it is not for it.
  const bool listens = shown_ > 0;
  tweens_.update(step);
  if (controls.pressed(Button::down)) focus_ = (focus_ + 1) % rows_.size();
  if (controls.pressed(Button::up)) focus_ = (focus_ + rows_.size() - 1) % rows_.size();
  for (Row& row : rows_) {
    const bool focused = &row == &rows_[focus_];
    row.button.set("focus", focused);
    row.button.set("down", focused && controls.held(Button::choose));
    if (row.setting != nullptr) row.toggle.set("on", *row.setting);
    for (Animator* widget : {&row.button, &row.toggle}) {
      widget->set_reduce_motion(game_.reduce_motion);
      game_.mixer.play(widget->update(step), {.gain = game_.sound ? 1.f : 0.f});
    }
  }
  if (listens && controls.pressed(Button::choose)) {
    const Row& row = rows_[focus_];
    if (row.setting != nullptr) *row.setting = !*row.setting;
    row.choose();
  } else if (listens && kind_ == Kind::pause && controls.pressed(Button::pause)) {
    screens.pop();
  }
}

void Menu::draw() const {
  DrawList& list = game_.list;
  list.add_fill(veil_, {.fill = Color::hex(0x141633, 0.4f * shown_)});
  list.add_text(game_.library.font("tuffy_bold"), headings[static_cast<int>(kind_)], {.size = 72},
                cream, {.at = {view.x / 2, 150}, .opacity = shown_});
  list.add_text(game_.library.font("tuffy"), "Arrows run. Space jumps. X strikes. Escape pauses.",
                {.size = 20}, cream, {.at = {view.x / 2, view.y - 24}, .opacity = shown_});
  for (const Row& row : rows_) {
    list.add(row.button, row.placement);
    list.add(row.toggle, {.at = row.placement.at + Vec2{175, 0}, .scale = 26, .opacity = shown_});
  }
}

}  // namespace lamplight
