#include "tests/fuzz/targets.h"

#include <QCoreApplication>

#include <algorithm>
#include <clocale>
#include <iostream>

// What libFuzzer calls. RACKWRIGHT_FUZZ_TARGET names a target, or "results".

namespace {

void (*chosenTarget)(std::string_view) = nullptr;

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    using namespace rw::test;
    static const QCoreApplication kApplication(*argc, *argv); // which loads the SQLite driver
    static_cast<void>(std::setlocale(LC_NUMERIC, "C"));       // NOLINT(concurrency-mt-unsafe)
    const std::string name = qgetenv("RACKWRIGHT_FUZZ_TARGET").toStdString();
    const auto found = std::ranges::find(fuzzTargets(), name, &FuzzTarget::name);
    if (found == fuzzTargets().end() && name != "results") {
        std::cerr << "Set RACKWRIGHT_FUZZ_TARGET to results, or to the name of a folder in tests/fuzz/inputs.\n";
        std::_Exit(2);
    }
    chosenTarget = name == "results" ? checkResultsOf : found->run;
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    chosenTarget({bytes, size});
    return 0;
}
