#pragma once

#include <cmath>
#include <optional>

namespace rw {

/// Nothing unless the divisor is above 0, and far enough above to leave a result that can still be summed and drawn.
inline std::optional<double> quotientOf(double dividend, double divisor) {
    constexpr double kLargest = 1e100;
    return divisor > 0 && std::abs(dividend) <= kLargest * divisor ? std::optional(dividend / divisor) : std::nullopt;
}

} // namespace rw
