// Prints the reach of the figure called "dot" in the folder named on the command line.

#include <anima/asset.hpp>
#include <anima/sdl.hpp>

#include <cstdio>

int main(int argc, char** argv) {
  const auto library = anima::load_library(argv[argc - 1]);
  if (!library) return 1;
  std::printf("%.2f\n", library->figure("dot").reach());
}
