#pragma once

#include <QProcess>

namespace rw::benchmark {

struct ScipyAnswer {
    qint64 spares = 0;
    double seconds = 0;
};

/// Ends the program where SciPy does not answer.
inline ScipyAnswer stressPoolInScipy() {
    QProcess python;
    python.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    // Debian's SciPy belongs to Debian's own Python, which may not be the first on the path.
    python.start(qEnvironmentVariable("PYTHON", "/usr/bin/python3"),
                 {RACKWRIGHT_SOURCE_DIR "/tests/benchmarks/scipy_pool.py"});
    python.waitForFinished(-1);
    const QList<QByteArray> answer = python.readAllStandardOutput().trimmed().split(' ');
    if (answer.size() != 2) {
        qFatal("SciPy did not answer. PYTHON chooses the interpreter.");
    }
    return {answer[0].toLongLong(), answer[1].toDouble()};
}

} // namespace rw::benchmark
