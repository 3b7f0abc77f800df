// Loads a pack, with its size and checksum mended, and then plays, draws and mixes what it holds.

#include <anima/anima.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "library/contents.hpp"
#include "library/pack/pack_format.hpp"

namespace {

using namespace anima;

constexpr int side = 32;

/// A pack may ask for any amount of honest work, so only so much of it is done.
template <class T>
std::span<const T> few(std::span<const T> all, std::size_t most = 3) {
  return all.first(std::min(all.size(), most));
}

void draw(const DrawList& whole) {
  DrawList list;
  for (const DrawItem& item : few(whole.items(), 24)) list.add(item);
  std::array<std::uint32_t, side * side> pixels{};
  std::array<std::uint8_t, side * side / 8> bits{};
  Rasterizer rasterizer;
  rasterizer.draw(list, Surface{.pixels = pixels.data(), .width = side, .height = side});
  rasterizer.draw(list, OneBitSurface{.bits = bits.data(), .width = side, .height = side});
  Mesh mesh;
  mesh.build(list);
}

void perform(Figure figure, Clip clip, Mixer& mixer) {
  std::array<Player, 4> players;
  players.fill(Player{figure});
  players[2].set_speed(-1);
  players[3].set_reduce_motion(true);
  for (Player& player : players) {
    player.play(clip, {.fade = player.reduce_motion() ? clip.duration() : Time{}});
    player.queue(clip);
    const Cues cues = player.update(clip.duration() * 0.6);
    if (!cues.empty()) mixer.play(*cues.begin());
  }
  players[1].update(clip.duration() * 1.9);
  players[2].seek(clip.duration());
  if (players[0].part_at({0.1f, 0.1f}) >= figure.part_count()) std::abort();

  std::array<Placement, 4> placements;
  placements.fill({.at = {side / 2.f, side / 2.f}, .scale = 6});
  DrawList list;
  list.add(players, placements);
  draw(list);
}

void set_texts(Figure figure) {
  Animator animator{figure};
  for (int part = 0; part < figure.part_count(); ++part) animator.set_text(part, "VA 10\n\xc3\xa9");
  DrawList list;
  list.add(animator, {.at = {side / 2.f, side / 2.f}, .scale = 6});
  draw(list);
}

void use(const Library& library) {
  Mixer mixer{{.sample_rate = 8000, .voices = 4}};
  for (const Figure& figure : few(library.figures())) {
    for (const Clip& clip : few(library.clips())) perform(figure, clip, mixer);
  }
  for (const Figure& figure : few(library.figures())) set_texts(figure);
  for (const Voice& voice : few(library.voices())) mixer.play(voice);
  std::array<float, 512> samples{};
  mixer.render(samples);
  for (const float sample : samples) {
    if (!(sample >= -1 && sample <= 1)) std::abort();
  }
  const std::vector<std::byte> again = detail::write_pack(detail::LibraryAccess::listed(library));
  if (!Library::from_pack(again)) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::span<const std::byte> given = std::as_bytes(std::span(data, size));
  std::vector<std::byte> bytes(given.begin(), given.end());
  if (size >= detail::pack::header_size) detail::pack::seal(bytes);
  const Result<Library> library = Library::from_pack(bytes);
  if (library) use(*library);
  if (!library && library.error().message().empty()) std::abort();
  return 0;
}
