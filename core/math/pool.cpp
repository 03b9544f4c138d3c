#include "core/math/pool.h"

#include "core/math/special.h"

#include <numbers>

namespace rw {
namespace {

using Wide = long double;

constexpr double kTiny = 0x1p-500; // the step by which a term is rescaled before it leaves the range of a float

/// Coverage is the CDF of a beta-negative-binomial: the failures met before `needed` good parts are found. This walks
/// its terms by their ratio. Written in θ = ρ / (1 − ρ) rather than a and b, it holds down to ρ = 0.
class SpareWalk {
public:
    explicit SpareWalk(const Pool& pool)
        : needed_(toDouble(pool.needed)), lambda_(pool.lambda), theta_(pool.rho / (1 - pool.rho)) {
        // The shortfall is summed, not taken from 1, so that a rare failure keeps its digits.
        Wide term = 1;
        Wide shortfall = 0;
        for (Count good = 0; good < pool.needed && term > 0; ++good) {
            const Wide lost = term * (lambda_ / (1 + (static_cast<Wide>(good) * theta_)));
            shortfall += lost;
            term -= lost;
            if (term < kTiny) {
                term /= kTiny;
                ++timesScaled_;
            }
        }
        term_ = term;
        covered_ = timesScaled_ == 0 ? term : 0;
        shortfall_ = covered_ < Wide{0.5} ? 1 - covered_ : shortfall;
    }

    Count spares() const { return spares_; }
    Wide shortfall() const { return shortfall_; }
    double coverage() const { return static_cast<double>(covered_ < Wide{0.5} ? covered_ : 1 - shortfall_); }

    /// Adds spares up to the given number, or until the shortfall is down to what is allowed.
    SpareWalk& advanceTo(Count mostSpares, double allowedShortfall = 0) {
        // Locals stay in registers, which makes the loop twice as fast.
        Wide term = term_;
        Wide covered = covered_;
        Wide shortfall = shortfall_;
        Count spares = spares_;
        for (; timesScaled_ > 0 && spares < mostSpares && term > 0; ++spares) {
            term *= nextTermRatio(spares);
            if (term > 1) {
                term *= kTiny;
                covered = --timesScaled_ == 0 ? term : 0;
            }
        }
        for (; timesScaled_ == 0 && spares < mostSpares && shortfall > allowedShortfall; ++spares) {
            term *= nextTermRatio(spares);
            covered += term;
            shortfall -= term;
            if (term < kNegligible && covered > 0.5) {
                shortfall = 0; // the terms have run out, and what is left is rounding error
            }
        }
        term_ = term;
        covered_ = covered;
        shortfall_ = std::max<Wide>(shortfall, 0);
        spares_ = spares;
        return *this;
    }

private:
    static constexpr double kNegligible = 1e-40;

    Wide nextTermRatio(Count spares) const {
        const auto failed = static_cast<Wide>(spares);
        const Wide drawn = failed + needed_;
        return drawn * (lambda_ + (failed * theta_)) / ((failed + 1) * (1 + (drawn * theta_)));
    }

    double needed_;
    double lambda_;
    double theta_;
    Wide term_ = 1; // times kTiny to the power of timesScaled_: the first term of a large pool is far below any float
    Count timesScaled_ = 0;
    Wide covered_ = 0;
    Wide shortfall_ = 0;
    Count spares_ = 0;
};

/// The logarithm of the chance that all of so many parts fail, from Stirling's series rather than part by part.
Wide logAllFail(Wide parts, Wide lambda, Wide theta) {
    if (theta < 1e-30L) {
        return parts * std::log(lambda);
    }
    constexpr int kDirectTerms = 200; // past which two terms of the series are exact to the last digit
    Wide sum = 0;
    for (int failed = 0; failed < kDirectTerms; ++failed) {
        sum += std::log((lambda + (static_cast<Wide>(failed) * theta)) / (1 + (static_cast<Wide>(failed) * theta)));
    }
    const Wide rest = parts - kDirectTerms;
    const auto series = [](Wide x) { return (1 - (1 / (30 * x * x))) / (12 * x); };
    const auto rising = [&](Wide x) { return ((x - 0.5L) * std::log1p(rest / x)) + series(x + rest) - series(x); };
    const Wide a = (lambda / theta) + kDirectTerms;
    const Wide b = (1 - lambda) / theta;
    return sum + rising(a) - rising(a + b) - (rest * std::log1p(b / (a + rest)));
}

/// The chance that too few parts are good, a term for each number of them: the short way when spares far outnumber
/// the parts needed. Its relative error is about 1e-19 times the spares, too much to take a small coverage from it.
Wide shortfallByGoodParts(const Pool& pool, Count spares) {
    const auto parts = static_cast<Wide>(pool.needed + spares);
    const Wide lambda = pool.lambda;
    const Wide theta = pool.rho / (1 - Wide{pool.rho});
    const Wide logScale = logAllFail(parts, lambda, theta);
    Wide term = 1;
    Wide sum = 1;
    Count timesScaled = 0;
    for (Count count = 1; count < pool.needed; ++count) {
        const auto good = static_cast<Wide>(count);
        term *= (parts - good + 1) * (1 - lambda + ((good - 1) * theta)) / (good * (lambda + ((parts - good) * theta)));
        sum += term;
        if (sum > 1 / kTiny) {
            term *= kTiny;
            sum *= kTiny;
            ++timesScaled;
        }
    }
    return std::exp(logScale - (static_cast<Wide>(timesScaled) * std::log(Wide{kTiny})) + std::log(sum));
}

struct Chances {
    double coverage = 0;
    Wide shortfall = 0;
};

Chances chancesOf(const Pool& pool, Count spares) {

    constexpr Count kLongWalk = 2'000'000;
    if (spares > kLongWalk + pool.needed && pool.lambda > 0 && pool.lambda < 1) {
        if (const Wide shortfall = shortfallByGoodParts(pool, spares); shortfall < 0.99L) {
            return {static_cast<double>(1 - shortfall), shortfall};
        }
    }
    const SpareWalk walk = SpareWalk(pool).advanceTo(spares);
    return {walk.coverage(), walk.shortfall()};
}

/// 1 − target as the user wrote it, with room for rounding so that an exact tie meets it.
double allowedShortfall(double target) {
    constexpr double kDecimals = 1e15;
    constexpr double kTieMargin = 1 + 1e-13;
    return std::round((1 - target) * kDecimals) / kDecimals * kTieMargin;
}

} // namespace

double coverage(const Pool& pool, Count spares) {
    return chancesOf(pool, spares).coverage;
}

std::vector<double> coverages(const Pool& pool, std::span<const Count> ascendingSpares) {
    SpareWalk walk(pool);
    std::vector<double> result;
    for (const Count spares : ascendingSpares) {
        result.push_back(walk.advanceTo(spares).coverage());
    }
    return result;
}

double servedShare(const Pool& pool, Count spares) {
    if (spares == 0 || pool.lambda >= 1) {
        return 1 - pool.lambda;
    }
    // E[F; F > s] is the mean of F times the shortfall of the other parts, given that one part has failed.
    const Pool others{pool.needed, pool.rho + (pool.lambda * (1 - pool.rho)), pool.rho / (1 + pool.rho)};
    const Wide failedWhenShort =
        static_cast<Wide>(pool.needed + spares) * pool.lambda * chancesOf(others, spares - 1).shortfall;
    const Wide missing = failedWhenShort - (static_cast<Wide>(spares) * chancesOf(pool, spares).shortfall);
    return std::clamp(static_cast<double>(1 - (missing / static_cast<Wide>(pool.needed))), 0.0, 1.0);
}

bool meetsTarget(const Pool& pool, Count spares, double target) {
    return chancesOf(pool, spares).shortfall <= allowedShortfall(target);
}

std::optional<Count> sparesFor(const Pool& pool, double target, Count mostSpares) {
    const double allowed = allowedShortfall(target);
    SpareWalk walk(pool);
    return walk.advanceTo(mostSpares, allowed).shortfall() <= allowed ? std::optional(walk.spares()) : std::nullopt;
}

std::optional<double> rhoForTarget(const Pool& pool, Count spares, double target) {
    constexpr Wide kFloor = 1e-18L; // keeps the logarithm finite
    const double allowed = allowedShortfall(target);
    const auto excess = [&](double rho) {
        const Wide shortfall = chancesOf({pool.needed, pool.lambda, rho}, spares).shortfall;
        return static_cast<double>(std::log((shortfall + kFloor) / (allowed + kFloor)));
    };
    if (excess(pool.rho) <= 0) {
        return std::nullopt;
    }
    if (excess(0) <= 0) {
        return findRoot(excess, 0, pool.rho);
    }
    // Where more fail on average than are spare, some correlation helps: look for a stretch that meets the target.
    constexpr int kProbes = 16;
    for (int probe = kProbes - 1; probe > 0 && target < 1 - (pool.lambda / 2); --probe) {
        if (const double rho = pool.rho * probe / kProbes; excess(rho) <= 0) {
            return findRoot(excess, rho, pool.rho);
        }
    }
    return std::nullopt;
}

double coverageCeiling(double lambda, double rho, double spareShare) {
    if (lambda <= 0 || lambda >= 1 || spareShare <= 0) {
        return lambda <= 0 ? 1 : 0;
    }
    const double deviation = std::sqrt(rho * lambda * (1 - lambda));
    if (std::abs(spareShare - lambda) >= 1e9 * deviation) { // by Chebyshev's inequality, 0 or 1 to the last digit
        return lambda < spareShare ? 1 : 0;
    }
    const double concentration = (1 - rho) / rho;
    constexpr double kNormalFromShape = 1e10; // Boost slows down there, and one term for the skew leaves 1e-10
    if (std::min(lambda, 1 - lambda) * concentration < kNormalFromShape) {
        return betaCdf(lambda * concentration, (1 - lambda) * concentration, spareShare);
    }
    const double z = (spareShare - lambda) / deviation;
    const double skew = 2 * (1 - (2 * lambda)) * rho / deviation;
    const double density = std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi);
    return std::clamp((std::erfc(-z / std::numbers::sqrt2) / 2) - (density * skew * ((z * z) - 1) / 6), 0.0, 1.0);
}

} // namespace rw
