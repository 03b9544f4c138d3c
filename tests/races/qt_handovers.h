#pragma once

#include <QCoreApplication>

namespace rw::test {

/// Tells ThreadSanitizer that a queued call follows its queueing.
class HandoverApplication : public QCoreApplication {
public:
    using QCoreApplication::QCoreApplication;

    bool notify(QObject* receiver, QEvent* event) override;
};

} // namespace rw::test
