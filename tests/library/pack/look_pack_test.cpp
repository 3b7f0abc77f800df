// Looks, and tracks on them, in packs.

#include "figure/look/looking.hpp"
#include "library/pack/pack_format.hpp"
#include "library/packing.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;

std::vector<std::vector<std::uint32_t>> pictures_of_sampler(const Library& library) {
  std::vector<std::vector<std::uint32_t>> pictures;
  Animator animator{library.figure("sampler")};
  animator.stop();
  pictures.push_back(picture_of(animator));
  animator.set_paint("ink", Color{0, 1, 0});
  animator.set_paint("sun", Color{1, 0, 1});
  pictures.push_back(picture_of(animator));
  for (const char* clip : {"all", "again"}) {
    pictures.push_back(picture_of(player_at(library, "sampler", clip, 700ms)));
  }
  return pictures;
}

TEST(LookPack, DrawsAsItsTomlDoesAndIsWrittenAgainWithTheSameBytes) {
  const Library written = sampler_source();
  const Bytes bytes = pack_of(written);
  const Library read = must_load(Library::from_pack(bytes));
  EXPECT_EQ(pictures_of_sampler(read), pictures_of_sampler(written));
  EXPECT_EQ(pack_of(read), bytes);
}

TEST(LookPack, ThatWasStoredStillDrawsAsItsTomlDoes) {
  const Bytes bytes = stored_pack("format2/sampler.pack");
  const auto stored = pictures_of_sampler(must_load(Library::from_pack(bytes)));
  const auto wanted = pictures_of_sampler(sampler_source());
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const std::span<const std::byte> a = std::as_bytes(std::span{stored[i]});
    const std::span<const std::byte> b = std::as_bytes(std::span{wanted[i]});
    double sum = 0;
    for (std::size_t at = 0; at < a.size(); ++at) {
      sum += std::abs(static_cast<int>(a[at]) - static_cast<int>(b[at]));
    }
    // The outlines of its strokes were made when it was stored.
    EXPECT_LT(sum / static_cast<double>(a.size()), 0.05) << "picture " << i;
  }
}

TEST(LookPack, NeedsFormatTwoOnlyForWhatFormatOneWouldDrawWrong) {
  const auto needed = [](const std::string& keys, const std::string& more = "") {
    const Bytes bytes = pack_of(figure_of("{name = 'a', " + keys + "}", more));
    return word_at(bytes, detail::pack::needed_version_at);
  };
  EXPECT_EQ(needed("shape = 'orb', scale_x = 1, stroke = 'none', blend = 'normal'"), 1);
  EXPECT_EQ(needed("shape = 'box', corner = 0.5"), 1);
  EXPECT_EQ(needed("shape = 'box'", clip_of("c", "{channel = 'width', keys = [[0, 1]]}")), 2);
  for (const std::string key : {"fill = 'none'", "stroke = 'red'", "pivot = [1, 0]",
                                "hidden = true", "group = true", "forms.a = {radius = 2}"}) {
    EXPECT_EQ(needed("shape = 'orb', " + key), 2) << key;
  }
}

TEST(LookPack, IsRefusedOrDrawsWhicheverWordIsWrong) {
  const Bytes good = pack_of(figure_of(
      "{name = 'a', shape = 'path', d = 'M0 0H1V1Z', fill = 'p', forms.b = 'M0 0H2V2Z'},"
      "{name = 'b', shape = 'path', d = 'M0 0H1', mask = 'a', dash = [2], stroke_gradient = "
      "{from = [0, 0], to = [1, 0], stops = [[0, 'p'], [1, 'red']]}}",
      "paints = {p = 'red'}" +
          clip_of(
              "c",
              "{channel = 'form.b', keys = [[0, 1]]}, {channel = 'paint.p', keys = [[0, 'tan']]},"
              "{part = 'b', channel = 'stroke_gradient.stop.1', keys = [[0, 'tan']]}")));
  int refused = 0;
  for (std::size_t at = find_text(good, "CLIP"); at < good.size(); at += 4) {
    for (const std::uint32_t word : {0U, 1U, 2U, 63U, 0x4000'0000U, 0xffff'ffffU}) {
      Bytes bytes = good;
      put_word(bytes, at, word);
      detail::pack::seal(bytes);
      const Result<Library> library = Library::from_pack(bytes);
      refused += library ? 0 : 1;
      if (!library || library->figures().empty()) continue;
      Animator animator{library->figures().front()};
      animator.play(library->clip("c"));
      animator.set_paint("p", Fill{Gradient::radial, {Color{}, Color{}, Color{}}});
      EXPECT_LE(list_of(animator).items().size(), 6);
      EXPECT_LT(animator.part_at({0.9f, 0.01f}), 2);
    }
  }
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace anima::testing
