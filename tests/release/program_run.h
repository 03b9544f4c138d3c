#pragma once

#include <QProcess>

#include <functional>

namespace rw::test {

inline constexpr auto kReleaseFolder = RACKWRIGHT_SOURCE_DIR "/tests/release/";

struct ProgramRun {
    int code = -1; // also for a crash
    QByteArray out;
    QString error;
};

/// Runs the built program. `inChild` runs in the new process first, where the system has such a step.
inline ProgramRun runRackwright(const QStringList& arguments,
                                [[maybe_unused]] const std::function<void()>& inChild = {}) {
    QProcess process;
#ifdef Q_OS_UNIX
    process.setChildProcessModifier(inChild);
#endif
    process.start(RACKWRIGHT_PROGRAM, arguments);
    process.waitForFinished(120'000);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAllStandardOutput(),
            QString::fromUtf8(process.readAllStandardError())};
}

} // namespace rw::test
