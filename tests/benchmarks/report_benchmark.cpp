#include "tests/benchmarks/measure.h"

#include <QProcess>
#include <QTemporaryDir>

int main() {
    using namespace rw::benchmark;
    const QTemporaryDir folder;
    const double seconds = bestSeconds(2, 1, [&folder] {
        if (QProcess::execute(RACKWRIGHT_PROGRAM, {"export", "pdf", "@prometheus", "-o", folder.filePath("a.pdf")}) !=
            0) {
            qFatal("The report was not written.");
        }
    });
    reportAtMost("Report of `@prometheus` as PDF, the whole command, s", seconds, 5);
}
