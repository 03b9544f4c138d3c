#pragma once

#include <QTextDocument>
#include <QTextFormat>

namespace rw {

/// A page of the manual, set in the current theme, with an anchor at each heading.
class ManualDocument : public QTextDocument {
public:
    struct Heading {
        QString text;
        QString anchor;
        int level = 0;
    };

    explicit ManualDocument(QString page, QObject* parent = nullptr);

    const std::vector<Heading>& headings() const { return headings_; }
    /// The targets of its links and images, as written.
    const QStringList& links() const { return links_; }
    /// Shrinks the pictures that are wider than this.
    void fitPictures(int width);

protected:
    QVariant loadResource(int type, const QUrl& name) override;

private:
    void styleBlock(const QTextBlock& block);
    void styleText(const QTextBlock& block, const QTextCharFormat& base);
    QImage pictureAt(const QString& link) const;

    QString page_;
    std::vector<Heading> headings_;
    QStringList links_;
    std::vector<int> pictures_; // their positions
};

} // namespace rw
