#include "core/io/builtin.h"
#include "core/math/random_stream.h"
#include "core/models/circuits/fold_fit.h"
#include "core/topics/study_outcome.h"
#include "tests/benchmarks/measure.h"

int main() {
    using namespace rw::benchmark;
    constexpr std::size_t kPorts = 128;
    rw::DemandMatrix matrix{kPorts, std::vector<double>(kPorts * kPorts)};
    rw::RandomStream random(1, 0);
    std::ranges::generate(matrix.ms, [&random] { return 1 + (399 * random.uniform()); });
    for (const rw::Count lanes : {8, 16, 32, 64, 128}) {
        reportAtMost(fmt::format("Seconds for FoldFit on a dense matrix of 128 ports, on {} lanes", lanes),
                     bestSeconds(3, 1, [&] { rw::foldFit(matrix, {.lanes = lanes}, [](double /*share*/) {}); }), 1);
    }
    const rw::StudyRequest request{.evaluation = std::make_shared<const rw::Evaluation>(rw::examplePlan("@halley")),
                                   .input = std::make_shared<const rw::DemandMatrix>(matrix)};
    reportAtMost("Seconds for the whole study of it, with the baseline, the watchdog and the curves",
                 bestSeconds(2, 1, [&] { rw::runStudy(rw::studyNamed("ocs"), request); }), 10);
}
