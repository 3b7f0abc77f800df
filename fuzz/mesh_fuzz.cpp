// Wild geometry gives whole triangles of finite corners.

#include <anima/render/mesh.hpp>

#include <array>
#include <cmath>
#include <cstdlib>

#include "wild_list.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider bytes(data, size);
  anima::MeshOptions options{.feather = bytes.PickValueInArray({1.F, 0.F, 0.5F, 9.F, 1e-30F})};
  if (bytes.ConsumeBool()) options.clip = {{}, {100, 100}};
  if (bytes.ConsumeIntegral<std::uint8_t>() == 255) {
    std::array<float, 5> any{};
    bytes.ConsumeData(any.data(), sizeof any);
    options = {{{any[0], any[1]}, {any[2], any[3]}}, any[4]};
  }
  anima::Mesh mesh;
  mesh.build(anima::fuzz::WildList(bytes).list, options);

  if (mesh.indices().size() % 3 != 0) std::abort();
  const std::size_t count = mesh.vertices().size();
  for (const std::uint32_t index : mesh.indices()) {
    if (index >= count) std::abort();
  }
  for (const anima::Vertex& vertex : mesh.vertices()) {
    if (!std::isfinite(vertex.position.x + vertex.position.y)) std::abort();
  }
  return 0;
}
