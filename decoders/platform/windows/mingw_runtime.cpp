// Stands in for some functions of MinGW's C library: Needs.cmake has the linker send their calls here.
#ifdef __MINGW32__

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <cwchar>

#include "decoders/platform/windows/win32.h"

namespace {

// The processor's own sine knows too few digits of pi, so that near a right angle a trace would differ from
// Linux's.
double sine_turned_on(double radians, long long quarters) {
  // They add up to pi/2, and the first two are short enough to be multiplied exactly.
  constexpr long double kHigh = 0x1.921fb544p0L, kMiddle = 0x1.0b4611a6p-34L,
                        kLow = 0x1.3198a2e03707344ap-69L;
  const long double turns = std::abs(radians) < 1e9 ? std::rint(radians / kHigh) : 0;
  const long double rest = turns == 0 ? radians : radians - turns * kHigh - turns * kMiddle - turns * kLow;
  quarters += static_cast<long long>(turns);
  const long double size = (quarters & 1) == 0 ? std::sin(rest) : std::cos(rest);
  return static_cast<double>((quarters & 2) == 0 ? size : -size);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker chooses these names.
extern "C" double __wrap_sin(double radians) { return sine_turned_on(radians, 0); }
extern "C" double __wrap_cos(double radians) { return sine_turned_on(radians, 1); }
extern "C" void __wrap_sincos(double radians, double* sine, double* cosine) {
  *sine = __wrap_sin(radians);
  *cosine = __wrap_cos(radians);
}

// MinGW's std::filesystem gives paths as UTF-8, but reads them with mbrtowc(), which knows nothing of the
// manifest. A letter that takes two wchar_t is given in two calls: the
// second reads its last byte.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* into, const char* bytes, std::size_t count,
                                      std::mbstate_t* state) {
  static_assert(sizeof *state >= sizeof(wchar_t));
  std::array<wchar_t, 2> letter{};
  if (state != nullptr) std::memcpy(letter.data(), state, sizeof(wchar_t));
  int length = 1;
  if (letter[0] == 0 && bytes != nullptr) {
    const int lead = std::countl_one(static_cast<unsigned char>(*bytes));
    length = std::clamp(lead, 1, static_cast<int>(std::clamp<std::size_t>(count, 1, 4)));
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, length, letter.data(), 2) == 0) {
      letter = {L'\uFFFD'};
      length = 1;
    }
  }
  if (into != nullptr) *into = letter[0];
  if (state != nullptr) std::memcpy(state, &letter[1], sizeof(wchar_t));
  return letter[0] == 0 ? 0
                        : static_cast<std::size_t>(letter[1] != 0 && state != nullptr ? length - 1 : length);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

#endif
