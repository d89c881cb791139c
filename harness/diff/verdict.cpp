#include "harness/diff/verdict.h"

namespace acreplay {

std::string_view name_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::Match: return "match";
    case Verdict::Diverged: return "diverged";
    case Verdict::Inconclusive: return "inconclusive";
  }
  return {};
}

Verdict combine(Verdict a, Verdict b) {
  if (a == Verdict::Diverged || b == Verdict::Diverged) return Verdict::Diverged;
  return a == Verdict::Match || b == Verdict::Match ? Verdict::Match : Verdict::Inconclusive;
}

}  // namespace acreplay
