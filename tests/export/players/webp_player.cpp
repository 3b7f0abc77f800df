// webp_player FILE: prints each frame as RGBA, and on standard error what the file says as JSON.

#include <webp/demux.h>

#include <cstdint>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <vector>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::ifstream file{argv[1], std::ios::binary};
  const std::vector<std::uint8_t> bytes{std::istreambuf_iterator<char>(file), {}};
  const WebPData data{bytes.data(), bytes.size()};
  WebPAnimDecoder* decoder = WebPAnimDecoderNew(&data, nullptr);
  WebPAnimInfo info{};
  if (decoder == nullptr || WebPAnimDecoderGetInfo(decoder, &info) == 0) return 1;
  std::fprintf(stderr, R"({"plays": %u, "ends": [)", info.loop_count);
  for (std::uint32_t i = 0; i < info.frame_count; ++i) {
    std::uint8_t* pixels = nullptr;
    int end = 0;
    if (WebPAnimDecoderGetNext(decoder, &pixels, &end) == 0) return 1;
    std::fwrite(pixels, 4, std::size_t{info.canvas_width} * info.canvas_height, stdout);
    std::fprintf(stderr, "%s%d", i == 0 ? "" : ",", end);
  }
  std::fputs("]}\n", stderr);
  WebPAnimDecoderDelete(decoder);
  return 0;
}
