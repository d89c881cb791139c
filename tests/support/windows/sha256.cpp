#include "tests/support/sha256.h"

#include "decoders/platform/windows/win32.h"

// It needs windows.h before it.
#include <bcrypt.h>

namespace acreplay::test {

std::array<std::uint8_t, 32> sha256(std::span<const std::uint8_t> bytes) {
  std::array<std::uint8_t, 32> digest{};
  BCRYPT_ALG_HANDLE algorithm = nullptr;
  BCryptOpenAlgorithmProvider(&algorithm, BCRYPT_SHA256_ALGORITHM, nullptr, 0);
  BCryptHash(algorithm, nullptr, 0, const_cast<PUCHAR>(bytes.data()), static_cast<ULONG>(bytes.size()),
             digest.data(), digest.size());
  BCryptCloseAlgorithmProvider(algorithm, 0);
  return digest;
}

}  // namespace acreplay::test
