// Many unlike sounds at once, whose chunks the SIMD kernels make together.

#include <anima/anima.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <random>
#include <span>
#include <string>

#include "listening.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

struct Member {
  Voice voice;
  SoundOptions played;
  SoundChange change;
};

Stereo perform(std::span<const Member> members, int sample_rate, std::size_t block) {
  Mixer mixer{{.sample_rate = sample_rate, .voices = static_cast<int>(members.size())}};
  std::vector<Sound> sounds;
  sounds.reserve(members.size());
  for (const Member& member : members) sounds.push_back(mixer.play(member.voice, member.played));
  Stereo heard = listen(mixer, 1024, block);
  // A third stay as they were played.
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (members[i].played.seed % 3 != 0) mixer.set(sounds[i], members[i].change);
  }
  append(heard, listen(mixer, 6000, block));
  return heard;
}

/// Up to nine sines, which is one more than a bank holds. Some die away within a few chunks.
std::string keys_of(std::uint32_t number, std::mt19937& random) {
  const auto decay = [&] { return std::to_string(random() % 4 == 0 ? 1000 : random() % 9); };
  std::string keys = "duration = 2\nattack = 0.001\n";
  for (std::uint32_t p = 0; p < number % 10; ++p) {
    keys += "[[voice.partial]]\nratio = " + std::to_string(p + 1) + "\ndecay = " + decay() + "\n";
  }
  if (number % 10 == 0 || random() % 3 != 0) {
    keys += "[voice.noise]\nratio = 3\nq = 5\ndecay = " + decay() + "\n";
  }
  return keys;
}

TEST(SoundCrowd, IsTheSumOfItsSoundsEachHeardAlone) {
  constexpr float gain = 1.f / 16;
  for (const int sample_rate : {8000, 48'000}) {
    std::mt19937 random{7};
    const auto between = [&](float low, float high) {
      return std::lerp(low, high, static_cast<float>(random() % 1001) / 1000);
    };
    std::deque<WrittenVoice> voices;
    std::vector<Member> members;
    for (std::uint32_t i = 0; i < 30; ++i) {
      const float pitch = between(0.004f, 0.04f) * static_cast<float>(sample_rate);
      members.push_back({voices.emplace_back(keys_of(i, random)),
                         {.pitch = pitch,
                          .gain = gain,
                          .pan = between(-1, 1),
                          .delay = frames(i % 4 == 0 ? static_cast<int>(i) * 7 : 0, sample_rate),
                          .seed = i},
                         {.gain = gain * between(0, 1),
                          .pitch = pitch * between(0.9f, 1.1f),
                          .pan = between(-1, 1),
                          .over = frames(4000, sample_rate)}});
    }
    Stereo sum{Samples(7024), Samples(7024)};
    for_each_kernel([&](bool plain) {
      for (const Member& member : std::span{members}.first(plain ? members.size() : 0)) {
        const Stereo alone = perform({&member, 1}, sample_rate, 256);
        std::ranges::transform(sum.left, alone.left, sum.left.begin(), std::plus{});
        std::ranges::transform(sum.right, alone.right, sum.right.begin(), std::plus{});
      }
      for (const std::size_t block : {256, 441, 512}) {
        const Stereo heard = perform(members, sample_rate, block);
        EXPECT_LT(largest_difference(heard.left, sum.left), 1e-5) << sample_rate << ", " << block;
        EXPECT_LT(largest_difference(heard.right, sum.right), 1e-5) << sample_rate << ", " << block;
      }
    });
    EXPECT_GT(rms(sum.left), 0.005);
  }
}

}  // namespace
}  // namespace anima::testing
