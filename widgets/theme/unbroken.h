#pragma once

#include <QRegularExpression>
#include <QString>

namespace rw {

/// For text that wraps: no line ends between a number and its unit, as in "$7.48 M".
inline QString withUnitsUnbroken(QString text) {
    static const QRegularExpression kGap(QStringLiteral(R"((?<=\d) (?=%|(?:[MBT]|[kMG]W|km|m?s|[GTP]b/s)\b))"));
    return text.replace(kGap, QString(QChar(QChar::Nbsp)));
}

} // namespace rw
