// diff_inputs FOLDER [CALLS]: writes base.trace, and the four traces to compare it with: few, many, cut and
// unrelated. Beside each is NAME.txt, the same without counters, for GNU diff.
#include <cstdio>

#include "bench/diff/loop_traces.h"
#include "decoders/io/output_file.h"
#include "decoders/io/text.h"

int main(int argc, char** argv) {
  using namespace acreplay;
  const std::uint32_t count = argc == 3 ? parse_u32(argv[2]).value_or(0) : 1'000'000;
  if (argc < 2 || argc > 3 || count == 0) {
    std::fputs("usage: diff_inputs FOLDER [CALLS]\n", stderr);
    return 2;
  }
  const auto save = [folder = std::string(argv[1])](const std::string& name, const bench::Calls& calls) {
    write_file(folder + '/' + name + ".trace", bench::trace_text(calls));
    write_file(folder + '/' + name + ".txt", bench::trace_text(calls, false));
  };
  const bench::Calls base = bench::looping_calls(count, 1);
  save("base", base);
  save("few", bench::edited(base, 100));
  save("many", bench::edited(base, 10'000));
  save("cut", bench::with_cuts(base));
  save("unrelated", bench::looping_calls(count, 2));
  return 0;
}
