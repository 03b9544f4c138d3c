#include "core/io/whole_file.h"

#include <QFileInfo>
#include <QSaveFile>

namespace rw {

WriteError notWritten(const QString& path, const QString& reason) {
    return WriteError(QStringLiteral("%1: could not be written: %2").arg(path, reason).toStdString());
}

void writeWholeFile(const QString& path, const std::function<void(QIODevice&)>& write) {
    // The new file takes the old one's place, which must never happen to a device or a pipe.
    if (const QFileInfo old(path); old.exists() && !old.isFile()) {
        throw notWritten(path, old.isDir() ? "it is a folder" : "it is not an ordinary file");
    }
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly)) {
        throw notWritten(path, file.errorString());
    }
    write(file);
    if (!file.commit()) {
        throw notWritten(path, file.errorString());
    }
}

void writeWholeFile(const QString& path, QByteArrayView bytes) {
    writeWholeFile(path, [bytes](QIODevice& file) { file.write(bytes.data(), bytes.size()); });
}

} // namespace rw
