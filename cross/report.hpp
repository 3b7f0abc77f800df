#pragma once

// What a scene prints, for compare.js to hold against the desktop's. Each line is a kind, then
// words or hexadecimal bytes.

#include <anima/anima.hpp>

#include <cstdio>
#include <string>
#include <vector>

namespace anima::report {

inline constexpr int width = 240;
inline constexpr int height = 120;

template <class Values>
void print(const char* kind, const Values& values) {
  std::string line = std::string{kind} + ' ';
  for (const std::byte byte : std::as_bytes(std::span{values})) {
    for (const int shift : {4, 0}) line += "0123456789abcdef"[static_cast<int>(byte) >> shift & 15];
  }
  std::puts(line.c_str());
}

inline void event(int frame, std::string_view name, Time offset = {}) {
  std::printf("event %d %s %ld\n", frame, std::string{name}.c_str(),
              static_cast<long>(offset.ticks()));
}

inline void print_pictures(const DrawList& list) {
  Rasterizer rasterizer;
  std::vector<std::uint32_t> pixels(width * height);
  rasterizer.draw(list, Surface{.pixels = pixels.data(), .width = width, .height = height});
  print("pixels", pixels);
  std::vector<std::uint8_t> bits(width / 8 * height);
  rasterizer.draw(list, OneBitSurface{.bits = bits.data(), .width = width, .height = height});
  print("bits", bits);
}

template <class Performer>
void print_pose(const Performer& player) {
  std::vector<Affine> matrices;
  matrices.reserve(player.figure().part_count());
  for (int part = 0; part < player.figure().part_count(); ++part) {
    matrices.push_back(player.matrix(part));
  }
  print("poses", matrices);
}

}  // namespace anima::report
