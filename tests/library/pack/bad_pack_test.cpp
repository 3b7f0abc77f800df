#include <gmock/gmock.h>

#include "library/pack/pack_format.hpp"
#include "library/packing.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;
using ::testing::StartsWith;

void insert_words(Bytes& bytes, std::size_t at, std::initializer_list<std::uint32_t> words) {
  bytes.insert(bytes.begin() + static_cast<std::ptrdiff_t>(at), 4 * words.size(), std::byte{});
  for (const std::uint32_t word : words) put_word(bytes, std::exchange(at, at + 4), word);
}

Bytes sealed(Bytes bytes) {
  detail::pack::seal(bytes);
  return bytes;
}

TEST(PackHeader, IsAsTheManualDescribesIt) {
  const Bytes bytes = pack_of(fixture_source());
  EXPECT_EQ(find_text(bytes, "\211ANIMA\r\n"), 0);
  std::uint32_t crc = 0xffff'ffff;
  for (const std::byte byte : std::span{bytes}.subspan(12)) {
    crc ^= static_cast<std::uint32_t>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xedb8'8320;
  }
  EXPECT_EQ(word_at(bytes, 8), ~crc);
  EXPECT_EQ(word_at(bytes, 12), 1);
  EXPECT_EQ(word_at(bytes, 16), 1);
  EXPECT_EQ(word_at(bytes, 20), bytes.size());
  EXPECT_EQ(find_text(bytes, "OUTL"), 24);
}

TEST(BadPack, ThatIsEmptyOrSomethingElseSaysSo) {
  EXPECT_EQ(refusal_of({}), "the pack is empty");
  EXPECT_EQ(refusal_of(std::as_bytes(std::span{"[[figure]]"})), "this is not an Anima pack");
}

TEST(BadPack, ThatIsCutShortAnywhereOrTooLongSaysSo) {
  Bytes bytes = fixture_pack();
  for (auto end = bytes.begin() + 1; end != bytes.end(); ++end) {
    ASSERT_THAT(refusal_of(Bytes(bytes.begin(), end)), StartsWith("the pack is cut short"));
  }
  bytes.push_back({});
  EXPECT_THAT(refusal_of(bytes), StartsWith("the pack is too long"));
}

TEST(BadPack, WithAnyBitAlteredIsRefused) {
  Bytes bytes = fixture_pack();
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const std::byte bit = std::byte{1} << at % 8;
    bytes[at] ^= bit;
    ASSERT_THAT(refusal_of(bytes), HasSubstr(at < 24 ? "pack" : "checksum")) << at;
    bytes[at] ^= bit;
  }
}

TEST(BadPack, ThatNeedsALaterFormatNamesBothVersions) {
  Bytes bytes = fixture_pack();
  put_word(bytes, 16, 12);
  EXPECT_EQ(refusal_of(sealed(bytes)),
            "the pack is too new: it needs format 12, and this Anima reads format 2");
}

TEST(BadPack, WithARightChecksumNamesTheAssetAndTheField) {
  using Edit = std::function<void(detail::FigureDef&)>;
  const std::vector<std::pair<Edit, std::string>> cases{
      {[](auto& f) { f.parts[1].parent = 3; }, "a part's parent is out of range"},
      {[](auto& f) { f.parts[1].parent = 1; }, "a part is its own ancestor"},
      {[](auto& f) { f.parts[2].parent = -1; }, "a part has no parent"},
      {[](auto& f) { f.parts[0].parent = 1; }, "the first part is not a root"},
      {[](auto& f) { f.parts.clear(); }, "the first part is not a root"},
      {[](auto& f) { f.parts[0].outline = 9; }, "a part's outline is out of range"},
      {[](auto& f) { f.parts[0].x = std::nanf(""); }, "a part's x is not a finite number"},
      {[](auto& f) { f.parts[1].lag = -1; }, "a part's lag is out of range"},
      {[](auto& f) { f.title = "\xc0\x80"; }, "a text is not UTF-8"},
      {[](auto& f) { f.parts.resize(4097); }, "the number of parts is over the limit"},
  };
  const Library library = fixture_source();
  for (const auto& [edit, reason] : cases) {
    detail::Contents contents = detail::LibraryAccess::listed(library);
    auto figure = std::make_shared<detail::FigureDef>(*contents.figures.at(0));
    edit(*figure);
    contents.figures = {figure};
    EXPECT_THAT(refusal_of(detail::write_pack(contents)),
                StartsWith("the pack is not valid: in figure \"beacon\", " + reason));
  }
}

TEST(BadPack, WithAnyWordReplacedIsRefusedOrPlays) {
  const Bytes original = fixture_pack();
  std::vector<std::uint32_t> pixels(24 * 24);
  Rasterizer rasterizer;
  int refused = 0;
  int played = 0;
  for (std::size_t at = 24; at < original.size(); at += 4) {
    for (const std::uint32_t word : {0u, 3u, 0x7f00'0000u, 0xffff'ffffu}) {
      Bytes bytes = original;
      put_word(bytes, at, word);
      detail::pack::seal(bytes);
      const Result<Library> library = Library::from_pack(bytes);
      ++(library ? played : refused);
      if (!library) {
        ASSERT_THAT(library.error().message(), StartsWith("the pack is not valid: "));
        continue;
      }
      Player player{library->figure("beacon")};
      player.play(library->clip("flare"), {.fade = 1s});
      player.update(600ms);
      DrawList list;
      list.add(player, {.at = {12, 12}, .scale = 4});
      rasterizer.draw(list, Surface{.pixels = pixels.data(), .width = 24, .height = 24});
    }
  }
  EXPECT_GT(refused, 500);
  EXPECT_GT(played, 500);
}

TEST(LaterPack, WithMoreSectionsAndLongerRecordsStillLoads) {
  const Bytes original = fixture_pack();
  Bytes bytes = original;
  put_word(bytes, 12, 2);
  // The haptics are a tag, a size, a count, and one record with its own size.
  const std::size_t section = find_text(bytes, "HAPT");
  insert_words(bytes, section + 16 + word_at(bytes, section + 12), {7, 7});
  for (const std::size_t size : {section + 4, section + 12}) {
    put_word(bytes, size, word_at(bytes, size) + 8);
  }
  insert_words(bytes, section, {detail::pack::tag("NEXT"), 8, 1, 2});
  detail::pack::seal(bytes);
  EXPECT_TRUE(pack_of(must_load(Library::from_pack(bytes))) ==
              pack_of(must_load(Library::from_pack(original))));
}

}  // namespace
}  // namespace anima::testing
