#pragma once

#include "widgets/help/manual_pages.h"

#include <QTextCursor>
#include <QWidget>

class QLabel;
class QLineEdit;
class QTextBrowser;
class QToolButton;
class QTreeWidget;

namespace rw {

class ManualDocument;

/// The manual, with its index, a history and a search of all pages.
class HelpWindow : public QWidget {
    Q_OBJECT

public:
    explicit HelpWindow(QWidget* parent = nullptr);

    /// Brings up the owner's one help window at a place.
    static void showFor(QWidget& owner, const ManualPlace& place);

    void go(const ManualPlace& place);
    ManualPlace place() const { return history_.empty() ? ManualPlace() : history_[at_].place; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    struct Visit {
        ManualPlace place;
        std::optional<int> scroll; // once the reader has left it
    };

    QLayout* makeBar();
    void follow(const QUrl& link);
    void step(int visits);
    void rememberScroll();
    void showVisit(bool reloads = false);
    void fitPictures();
    void listPages();
    QStringList matchingPages() const;
    void markMatches();
    void findNext(bool isBackward);
    /// Selects it, a third down the page. A null one only clears the selection.
    void showMatch(const QTextCursor& match);

    QTextBrowser* browser_;
    QTreeWidget* index_;
    QLineEdit* find_;
    QLabel* status_;
    QToolButton* back_;
    QToolButton* forward_;
    ManualDocument* document_ = nullptr;
    QString shownPage_;
    QList<QTextCursor> matches_;
    std::vector<Visit> history_;
    std::size_t at_ = 0;
};

} // namespace rw
