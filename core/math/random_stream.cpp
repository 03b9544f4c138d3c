#include "core/math/random_stream.h"

#include <boost/random/binomial_distribution.hpp>
#include <boost/random/exponential_distribution.hpp>
#include <boost/random/gamma_distribution.hpp>
#include <boost/random/mersenne_twister.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/seed_seq.hpp>

#include <limits>

namespace rw {

struct RandomStream::Engine {
    boost::random::mt19937_64 bits;
};

RandomStream::RandomStream(std::uint64_t seed, std::uint64_t number) : engine_(std::make_unique<Engine>()) {
    const auto word = [](std::uint64_t value) { return static_cast<std::uint32_t>(value); };
    boost::random::seed_seq words{word(seed), word(seed >> 32U), word(number), word(number >> 32U)};
    engine_->bits.seed(words);
}

RandomStream::~RandomStream() = default;

double RandomStream::uniform() {
    return static_cast<double>(engine_->bits() >> 11U) * 0x1p-53;
}

Count RandomStream::below(Count count) {
    return static_cast<Count>(uniform() * toDouble(count));
}

double RandomStream::normal() {
    return boost::random::normal_distribution<>()(engine_->bits);
}

double RandomStream::waitAt(double rate) {
    return rate > 0 ? boost::random::exponential_distribution<>()(engine_->bits) / rate
                    : std::numeric_limits<double>::infinity();
}

/// A gamma variate of a small shape underflows, so this gives its logarithm: Γ(a) is Γ(a + 1) × U^(1/a).
double RandomStream::logGamma(double shape) {
    const double larger = boost::random::gamma_distribution<>(shape + 1)(engine_->bits);
    return std::log(larger) - waitAt(shape);
}

double RandomStream::beta(double mean, double rho) {
    constexpr double kNegligibleRho = 1e-14;
    if (rho < kNegligibleRho) {
        return mean;
    }
    if (rho >= 1) {
        return uniform() < mean ? 1 : 0;
    }
    const double shapes = (1 - rho) / rho;
    const double logFailing = logGamma(mean * shapes);
    const double logWorking = logGamma((1 - mean) * shapes);
    return 1 / (1 + std::exp(logWorking - logFailing));
}

Count RandomStream::betaBinomial(Count parts, double chance, double rho) {
    const double theta = chance > 0 && chance < 1 ? beta(chance, rho) : chance;
    if (parts == 0 || theta <= 0 || theta >= 1) {
        return theta >= 1 ? parts : 0;
    }
    return boost::random::binomial_distribution<Count>(parts, theta)(engine_->bits);
}

} // namespace rw
