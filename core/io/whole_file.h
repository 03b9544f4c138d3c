#pragma once

#include "core/plan/input_error.h"

#include <QByteArrayView>
#include <QIODevice>
#include <QString>

#include <functional>

namespace rw {

WriteError notWritten(const QString& path, const QString& reason);

/// The file appears whole or not at all, and an old one stays until then. Throws WriteError, naming the file and the
/// reason; what `write` throws passes through.
void writeWholeFile(const QString& path, const std::function<void(QIODevice&)>& write);
void writeWholeFile(const QString& path, QByteArrayView bytes);

} // namespace rw
