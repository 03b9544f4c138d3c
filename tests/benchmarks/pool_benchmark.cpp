#include "core/math/pool.h"
#include "tests/benchmarks/measure.h"
#include "tests/benchmarks/scipy_pool.h"

int main() {
    using namespace rw::benchmark;
    rw::Count spares = 0;
    const double seconds =
        bestSeconds(200, 500, [&spares] { spares = rw::sparesFor({32, 0.05, 0.15}, 0.99999, 1'000'000).value_or(-1); });
    const ScipyAnswer scipy = stressPoolInScipy();
    fmt::print("{} spares in {:.2f} µs; SciPy finds {} in {:.0f} µs\n", spares, seconds * 1e6, scipy.spares,
               scipy.seconds * 1e6);
    reportAtLeast("Sizing the stress laser pool, times as fast as bisection in SciPy", scipy.seconds / seconds, 1000);
    return scipy.spares == spares ? 0 : 1;
}
