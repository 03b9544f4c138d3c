#include "tests/fuzz/targets.h"
#include "tests/support/registry.h"

#include <QDir>
#include <QTest>

namespace rw::test {
namespace {

/// The fuzzers' seeds, and the inputs with which they once found a fault.
class FuzzReplayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keptInputsAreReadOrRefused() {
        for (const FuzzTarget& target : fuzzTargets()) {
            const QDir folder(RACKWRIGHT_SOURCE_DIR "/tests/fuzz/inputs/" +
                              QString::fromStdString(std::string(target.name)));
            const QFileInfoList inputs = folder.entryInfoList(QDir::Files);
            QVERIFY2(!inputs.isEmpty(), qPrintable(folder.path()));
            for (const QFileInfo& input : inputs) {
                QFile file(input.filePath());
                QVERIFY(file.open(QIODevice::ReadOnly));
                const std::string bytes = file.readAll().toStdString();
                try {
                    target.run(bytes);
                    checkResultsOf(bytes);
                } catch (const std::exception& error) {
                    QFAIL(qPrintable(input.filePath() + ": " + error.what()));
                }
            }
        }
    }
};

RW_TEST(FuzzReplayTest)

} // namespace
} // namespace rw::test

#include "replay_test.moc"
