#pragma once

#include <QBuffer>
#include <QImage>

namespace rw {

/// In memory, because Qt's encoder leaks and prints an error of its own when a write to a file fails.
inline QByteArray pngOf(const QImage& image) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    image.save(&buffer, "PNG");
    return buffer.data();
}

} // namespace rw
