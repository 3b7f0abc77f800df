#include "support/files.hpp"

#include <anima/asset.hpp>

#include <sys/stat.h>

#include <locale>

#include "asset/loading.hpp"

namespace anima::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using ::testing::HasSubstr;

std::string sample(const std::string& name) { return read_file(source_path("tests/data/" + name)); }

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  EXPECT_NE(text.find(from), std::string::npos) << from;
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string utf16(std::string_view ascii, bool big) {
  std::string bytes;
  for (const char c : ascii) bytes += big ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

/// All that a load says, as bytes.
std::string packed(const Loaded& loaded) {
  EXPECT_TRUE(loaded->ok) << messages(loaded);
  const std::vector<std::byte> bytes = detail::write_pack(loaded->listed);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Loaded load(std::vector<fs::path> paths) { return detail::Loader(std::move(paths)).load(); }

TEST(Spellings, LoadLikeTheCleanFile) {
  const std::string clean = sample("firefly.toml");
  const std::vector<std::pair<const char*, std::string>> spellings{
      {"CRLF", replaced(clean, "\n", "\r\n")},
      {"CR", replaced(clean, "\n", "\r")},
      {"mark", "\xef\xbb\xbf" + clean},
      {"UTF-16LE", "\xff\xfe" + utf16(replaced(clean, "\n", "\r\n"), false)},
      {"UTF-16BE", "\xfe\xff" + utf16(clean, true)},
      {"UTF-16 with no mark", utf16(clean, false)},
      {"tabs", replaced(clean, " = ", "\t=\t")},
      {"no-break spaces", replaced(clean, " = ", "\xc2\xa0= ")},
      {"no last newline", clean.substr(0, clean.size() - 1)},
      {"table over lines", replaced(replaced(clean, "{ ", "{\n  "), " }", ",\n}")},
      {"trailing commas", replaced(clean, "\"]\n", "\",]\n")},
      {"1.0 for 1", replaced(clean, "repeat = 2", "repeat = 2.0")},
      {"quoted numbers", replaced(replaced(clean, "= 1.6", "= \" 1.6 \""), "[0.4,", "['0.4',")},
      {"single table", replaced(clean, "[[figure]]", "[figure]")},
      {"case of keys", replaced(replaced(clean, "shape =", "Shape ="), "radius =", "RADIUS =")},
      {"case of headers",
       replaced(clean, "[[figure.part]]\nname = \"eye\"", "[[ Figure.Part ]]\nname = \"eye\"")},
      {"case of words",
       replaced(replaced(clean, "\"orb\"", "\" Orb \""), "\"squash\"", "\"SQUASH\"")},
      {"case of eases", replaced(clean, "\"in_out_sine\"", "\" In_Out_Sine\"")},
      {"case of colours", replaced(clean, "\"#f4d98a\"", "\" #F4D98A \"")},
      {"case of true", replaced(clean, "true", "True")},
  };
  const std::string expected = packed(load_text(clean));
  for (const auto& [name, text] : spellings)
    EXPECT_TRUE(packed(load_text(text)) == expected) << name;
}

TEST(Numbers, AreReadAndWrittenAlikeWhereTheLocaleHasADecimalComma) {
  struct Comma : std::numpunct<char> {
    [[nodiscard]] char do_decimal_point() const override { return ','; }
    [[nodiscard]] char do_thousands_sep() const override { return '.'; }
    [[nodiscard]] std::string do_grouping() const override { return "\3"; }
  };
  const std::string expected = packed(load_text(sample("thistle.toml")));
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Comma));
  const std::string found = packed(load_text(sample("thistle.toml")));
  const std::string error = messages(load_text(plain_figure + "opacity = 1.125"));
  std::locale::global(before);
  EXPECT_TRUE(found == expected);
  EXPECT_THAT(error, HasSubstr("not 1.125"));
}

TEST(SourceFile, SavesInTheEncodingThatItWasReadIn) {
  const std::string bytes("\xff\xfe#\0\xe9\0\x3d\xd8\x00\xde", 10);
  const detail::SourceFile file("f", bytes);
  EXPECT_EQ(file.text(), "#é😀");
  EXPECT_EQ(file.encode(file.text()), bytes);
}

TEST(Folders, AreReadAtAnyDepthWithoutHiddenAndBackupFiles) {
  ScratchFolder folder;
  folder.write("mes créatures/deep/er/Luciole d'été.TOML", sample("firefly.toml"));
  for (const char* junk : {".#a.toml", "._a.toml", "a.toml~", "a.toml.bak", "#a.toml#", "~$a.toml",
                           ".git/a.toml", "notes.txt", "old.anima"}) {
    folder.write(std::string("mes créatures/") + junk, "not TOML");
  }
  const Loaded loaded = load({folder.path() / "mes créatures"});
  EXPECT_EQ(messages(loaded), "");
  EXPECT_TRUE(packed(loaded) == packed(load_text(sample("firefly.toml"))));
}

TEST(Folders, SurviveLinkLoopsAndSpecialFiles) {
  ScratchFolder folder;
  const fs::path file = folder.write("sub/f.toml", plain_figure);
  fs::create_directory_symlink("..", folder.path() / "sub/up");
  fs::create_symlink(file, folder.path() / "again.toml");
  fs::create_symlink("self.toml", folder.path() / "self.toml");
  ASSERT_EQ(mkfifo((folder.path() / "pipe.toml").c_str(), 0600), 0);
  const Loaded loaded = load({folder.path(), file, folder.path() / "sub"});
  EXPECT_EQ(loaded->listed.figures.size(), 1U) << messages(loaded);
  EXPECT_THAT(messages(loaded), HasSubstr("pipe.toml: warning: skipped: it is not a regular file"));
  EXPECT_THAT(messages(loaded), HasSubstr("self.toml: warning: skipped"));
  EXPECT_THAT(load_library(folder.path() / "pipe.toml").error().message(),
              HasSubstr("not a regular file"));
}

TEST(Folders, ThatAreMissingOrEmptyAreErrors) {
  const ScratchFolder folder;
  EXPECT_THAT(load_library(folder.path()).error().message(), HasSubstr("holds no .toml files"));
  EXPECT_THAT(load_library(folder.path() / "gone").error().message(),
              HasSubstr("gone\": No such file"));
}

TEST(Order, ChangesNeitherALibraryNorItsErrors) {
  ScratchFolder folder;
  const std::string whole = sample("firefly.toml");
  const std::size_t cut = whole.find("[[clip]]");
  const fs::path figure = folder.write("a.toml", whole.substr(0, cut));
  const fs::path clips = folder.write("b.toml", whole.substr(cut));
  const fs::path same_figure = folder.write("c.toml", whole.substr(0, cut));
  EXPECT_TRUE(packed(load({figure, clips})) == packed(load_text(whole)));
  EXPECT_TRUE(packed(load({same_figure, clips})) == packed(load_text(whole)));
  EXPECT_THAT(messages(load({same_figure, clips, figure})),
              HasSubstr("c.toml:5:8: error: duplicate figure"));
  EXPECT_EQ(messages(load({figure, clips, same_figure})),
            messages(load({same_figure, clips, figure})));
}

TEST(Packs, JoinEachOtherAndToml) {
  ScratchFolder folder;
  const fs::path first = folder.write("first.anima", packed(load_text(plain_figure)));
  const fs::path second = folder.write("second.bin", packed(load_text(sample("thistle.toml"))));
  const fs::path toml =
      folder.write("own.toml",
                   "figure = { name = 'g', voice = 'seedpod', part = { name = 'a' } }\n"
                   "clip = { name = 'wake', duration = 77 }");
  const Result<Library> library = load_libraries({first, second, toml});
  ASSERT_TRUE(library) << library.error().message();
  EXPECT_EQ(library->figures().size(), 5U);
  EXPECT_EQ(library->figure("g").voice(), library->figure("verge").voice());
  EXPECT_EQ(library->figure("g").clip("wake").duration(), Time{77s});
  EXPECT_LT(library->figure("f").clip("wake").duration(), Time{77s});
  // The outline lies in the pack's bytes, which the library must have kept.
  EXPECT_TRUE(Player{library->figure("f")}.contains({0, 0}));

  const fs::path other = folder.write("other.toml", plain_figure + "radius = 2");
  EXPECT_THAT(messages(load({first, other})),
              HasSubstr("first.anima: error: duplicate figure name \"f\""));
  EXPECT_THAT(messages(load({folder.write("cut.anima", packed(load({first})).substr(0, 100))})),
              HasSubstr("cut.anima: error: the pack is cut short"));
}

}  // namespace
}  // namespace anima::testing
