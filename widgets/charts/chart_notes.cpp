#include "widgets/charts/chart_notes.h"

#include "core/results/format.h"
#include "widgets/charts/gantt.h"
#include "widgets/charts/heat_map.h"

namespace rw {
namespace {

constexpr double kLabelHeight = 15;
constexpr double kLegendTop = 32;
constexpr double kBarHalfWidth = 0.38; // in categories, for what is drawn across a bar

std::vector<LegendEntry> legendOf(const Chart& chart, const Theme& theme) {
    std::vector<LegendEntry> entries;
    for (const Series& series : chart.series) {
        if (!series.name.empty() && !series.points.empty()) {
            entries.push_back({qs(series.name), theme.color(series.hue),
                               series.style != Style::Bars && series.style != Style::Points,
                               series.style == Style::Dashed || series.style == Style::Ghost});
        }
    }
    for (const GanttSeries& series : chart.gantt) {
        if (!series.name.empty() && !series.spans.empty()) {
            entries.push_back({qs(series.name), theme.color(series.hue), false, false});
        }
    }
    if (std::ranges::find(chart.markers, MarkerKind::Reference, &Marker::kind) != chart.markers.end() &&
        entries.size() == 1) {
        return entries; // says what the line is, beside the marked points
    }
    return entries.size() > 1 || (!entries.empty() && (entries[0].isDashed || entries[0].color == theme.alert))
               ? entries
               : std::vector<LegendEntry>();
}

class NotePainter {
public:
    NotePainter(QPainter& painter, const Chart& chart, const QRectF& plot, const ToPixel& toPixel, const Theme& theme)
        : painter_(painter), chart_(chart), plot_(plot), toPixel_(toPixel), theme_(theme) {}

    void paint() {
        collectObstacles();
        for (const Series& series : chart_.series) {
            paintAcrossBars(series);
        }
        for (const Guide& guide : chart_.guides) {
            paintGuideLine(guide);
        }
        paintBarLabels();
        for (const MarkerKind kind : {MarkerKind::Ghost, MarkerKind::Reference, MarkerKind::Plan}) {
            for (const Marker& marker : chart_.markers) {
                if (marker.kind == kind) {
                    paintDot(marker);
                }
            }
        }
        // In the order of importance, since a label that finds no room is left out.
        labelMarkers(MarkerKind::Plan);
        for (const Guide& guide : chart_.guides) {
            labelGuide(guide);
        }
        labelMarkers(MarkerKind::Reference);
    }

private:
    bool isShown(const QPointF& pixel) const { return plot_.adjusted(-1, -1, 1, 1).contains(pixel); }

    void collectObstacles() {
        for (const Series& series : chart_.series) {
            for (std::size_t index = 1;
                 !chart_.hasBars() && series.style != Style::Points && index < series.points.size(); ++index) {
                lines_.emplace_back(toPixel_(series.points[index - 1]), toPixel_(series.points[index]));
            }
        }
        std::vector<std::optional<std::pair<double, double>>> reaches(chart_.heatMap ? 0 : chart_.x.categories.size());
        for (const BarSegment& bar : chart_.barSegments()) {
            const auto [low, high] = reaches[bar.category].value_or(std::pair(bar.from, bar.from));
            reaches[bar.category] = {std::min({low, bar.from, bar.to}), std::max({high, bar.from, bar.to})};
        }
        bars_.reserve(reaches.size());
        for (std::size_t index = 0; index < reaches.size(); ++index) {
            const auto place = static_cast<double>(index);
            const auto [low, high] = reaches[index].value_or(std::pair(0.0, 0.0));
            bars_.push_back(QRectF(toPixel_({place - 0.3, low}), toPixel_({place + 0.3, high})).normalized());
        }
    }

    void paintAcrossBars(const Series& series) {
        if (!chart_.hasBars() || series.style == Style::Bars || series.style == Style::Points) {
            return;
        }
        const bool isGhost = series.style == Style::Ghost;
        painter_.setPen(QPen(isGhost ? theme_.muted : theme_.color(series.hue), isGhost ? 1.2 : 2,
                             isGhost ? Qt::DashLine : Qt::SolidLine));
        for (const Point& point : series.points) {
            const QLineF stroke(toPixel_({point.x - kBarHalfWidth, point.y}),
                                toPixel_({point.x + kBarHalfWidth, point.y}));
            if (isShown(stroke.center())) {
                painter_.drawLine(stroke);
                strokes_.push_back(stroke);
            }
        }
    }

    std::optional<QLineF> lineOf(const Guide& guide) const {
        const QPointF at = toPixel_({guide.value, guide.value});
        const QLineF line = guide.isOnX != chart_.isSideways ? QLineF(at.x(), plot_.top(), at.x(), plot_.bottom())
                                                             : QLineF(plot_.left(), at.y(), plot_.right(), at.y());
        return isShown(line.center()) ? std::optional(line) : std::nullopt;
    }

    void paintGuideLine(const Guide& guide) {
        if (const std::optional<QLineF> line = lineOf(guide)) {
            painter_.setPen(QPen(guide.isBroken ? theme_.alert : theme_.muted, 1, Qt::DashLine));
            painter_.drawLine(*line);
            lines_.push_back(*line);
            strokes_.push_back(*line);
        }
    }

    void paintBarLabels() {
        const QFont font = uiFont(11, QFont::Medium);
        for (std::size_t index = 0; index < chart_.barLabels.size(); ++index) {
            const QString text = qs(chart_.barLabels[index]);
            const QRectF& bar = bars_[index];
            const double width = textWidth(text, font);
            QRectF box(bar.center().x() - (width / 2), bar.top() - kLabelHeight - 2, width, kLabelHeight);
            if (chart_.isSideways) {
                box.moveTopLeft({bar.right() + 6, bar.center().y() - (kLabelHeight / 2)});
                for (const QLineF& stroke : strokes_) {
                    if (crosses(stroke, box.adjusted(-4, 0, 4, 0))) {
                        box.moveLeft(stroke.x1() + 6);
                    }
                }
            }
            if (isFree(box)) {
                write(box, text, font, theme_.text);
            }
        }
    }

    void paintDot(const Marker& marker) {
        const QPointF at = toPixel_(marker.at);
        if (!isShown(at)) {
            return;
        }
        const bool isPlan = marker.kind == MarkerKind::Plan;
        const double radius = isPlan ? 5.5 : 3.5;
        painter_.setPen(QPen(isPlan ? theme_.card : theme_.muted, 1.5));
        painter_.setBrush(isPlan ? theme_.text : marker.kind == MarkerKind::Ghost ? theme_.faint : theme_.card);
        painter_.drawEllipse(at, radius, radius);
        taken_.emplace_back(at - QPointF(4, 4), QSizeF(8, 8));
    }

    void labelMarkers(MarkerKind kind) {
        const QFont font = uiFont(11, kind == MarkerKind::Plan ? QFont::DemiBold : QFont::Normal);
        for (const Marker& marker : chart_.markers) {
            const QPointF at = toPixel_(marker.at);
            if (marker.kind != kind || marker.label.empty() || !isShown(at)) {
                continue;
            }
            const double width = textWidth(qs(marker.label), font);
            const double above = at.y() - kLabelHeight - 6;
            const double below = at.y() + 6;
            const double left = at.x() - width - 6;
            const double right = at.x() + 7;
            const double middle = at.x() - (width / 2);
            const double beside = at.y() - (kLabelHeight / 2);
            const std::vector<QPointF> upLeft{{left, above},          {middle, above - 2}, {right, above},
                                              {right, below},         {left, below},       {right + 2, beside},
                                              {left - 8, below + 12}, {left, above - 18}};
            const std::vector<QPointF> downRight{
                {right, below - 2}, {right + 2, beside}, {left, above}, {right, above}, {left, below}};
            place(qs(marker.label), font, kind == MarkerKind::Plan ? theme_.text : theme_.muted,
                  kind != MarkerKind::Plan ? downRight
                  : chart_.hasBars()       ? std::vector(upLeft.begin() + 1, upLeft.end())
                                           : upLeft);
        }
    }

    void labelGuide(const Guide& guide) {
        const std::optional<QLineF> line = lineOf(guide);
        if (!line) {
            return;
        }
        const QFont font = uiFont(11, QFont::Medium);
        const double width = textWidth(qs(guide.label), font);
        std::vector<QPointF> corners;
        if (line->dx() == 0) {
            corners.emplace_back(std::min(line->x1() - (width / 2), plot_.right() - width),
                                 plot_.top() - kLabelHeight - 1);
            for (const double y : {plot_.top(), plot_.bottom() - kLabelHeight - 2}) {
                corners.insert(corners.end(), {{line->x1() + 5, y}, {line->x1() - width - 5, y}});
            }
        } else {
            for (const double x : {plot_.right() - width - 2, plot_.left() + 6, plot_.center().x() - (width / 2)}) {
                corners.insert(corners.end(), {{x, line->y1() - kLabelHeight - 1}, {x, line->y1() + 2}});
            }
        }
        place(qs(guide.label), font, guide.isBroken ? theme_.alert : theme_.muted, corners);
    }

    static bool crosses(const QLineF& line, const QRectF& box) {
        const auto cuts = [&line](const QPointF& from, const QPointF& to) {
            return line.intersects(QLineF(from, to), nullptr) == QLineF::BoundedIntersection;
        };
        return box.contains(line.p1()) || cuts(box.topLeft(), box.bottomRight()) ||
               cuts(box.topRight(), box.bottomLeft());
    }

    bool isFree(const QRectF& box) const {
        return plot_.adjusted(0, -kLabelHeight - 2, 12, 0).contains(box) &&
               std::ranges::none_of(taken_, [&box](const QRectF& other) { return other.intersects(box); });
    }

    void place(const QString& text, const QFont& font, const QColor& color, const std::vector<QPointF>& corners) {
        std::optional<QRectF> best;
        std::ptrdiff_t fewestCovered = 0;
        for (const QPointF& corner : corners) {
            const QRectF box(corner, QSizeF(textWidth(text, font), kLabelHeight));
            const auto covered =
                std::ranges::count_if(lines_, [&box](const QLineF& line) { return crosses(line, box); }) +
                std::ranges::count_if(bars_, [&box](const QRectF& bar) { return bar.intersects(box); });
            if (isFree(box) && (!best || covered < fewestCovered)) {
                best = box;
                fewestCovered = covered;
            }
        }
        if (best) {
            if (fewestCovered > 0) {
                painter_.fillRect(best->adjusted(-2, 0, 2, 0), withAlpha(theme_.card, 0.85F));
            }
            write(*best, text, font, color);
        }
    }

    void write(const QRectF& box, const QString& text, const QFont& font, const QColor& color) {
        paintText(painter_, box, text, font, color);
        taken_.push_back(box.adjusted(-2, 1, 2, -1));
    }

    QPainter& painter_;
    const Chart& chart_;
    QRectF plot_;
    const ToPixel& toPixel_;
    const Theme& theme_;
    std::vector<QLineF> lines_;
    std::vector<QLineF> strokes_; // guides and what is drawn across bars
    std::vector<QRectF> bars_;
    std::vector<QRectF> taken_;
};

/// The place of the category under a pixel; it may be beyond the first or the last.
double categoryAt(const Chart& chart, const QPointF& pixel, const ToPixel& toPixel) {
    const auto along = [&chart](const QPointF& point) { return chart.isSideways ? point.y() : point.x(); };
    const double first = along(toPixel({0, 0}));
    return std::round((along(pixel) - first) / (along(toPixel({1, 0})) - first));
}

void paintBars(QPainter& painter, const Chart& chart, const ToPixel& toPixel, const Theme& theme) {
    constexpr double kThickestBarPx = 44;
    const double halfWidth = std::min(0.6, kThickestBarPx / QLineF(toPixel({0, 0}), toPixel({1, 0})).length()) / 2;
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const BarSegment& bar : chart.barSegments()) {
        const auto place = static_cast<double>(bar.category);
        painter.fillRect(
            QRectF(toPixel({place - halfWidth, bar.from}), toPixel({place + halfWidth, bar.to})).normalized(),
            theme.color(bar.hue));
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

void paintPoints(QPainter& painter, const Series& series, const ToPixel& toPixel, const Theme& theme) {
    constexpr std::size_t kCrowd = 100;
    const double radius = series.points.size() > kCrowd ? 2 : 3.5;
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.color(series.hue));
    for (const Point& point : series.points) {
        painter.drawEllipse(toPixel(point), radius, radius);
    }
}

QString barReadOut(const Chart& chart, const QPointF& pixel, const ToPixel& toPixel) {
    const double place = categoryAt(chart, pixel, toPixel);
    if (place < 0 || place >= static_cast<double>(chart.x.categories.size())) {
        return {};
    }
    QString text =
        qs(chart.x.label.empty() ? "" : chart.x.label + ": ") + qs(chart.x.categories[static_cast<std::size_t>(place)]);
    for (const Series& series : chart.series) {
        const auto point = std::ranges::find(series.points, place, &Point::x);
        if (point != series.points.end() && series.hue != Hue::Clear) {
            text += "\n" + qs(series.name.empty() ? chart.y.label : series.name) + ": " +
                    qs(formatValue(point->y, chart.y.unit));
        }
    }
    return text;
}

} // namespace

int chartHeaderHeight(const Chart& chart, int cardWidth, const Theme& theme) {
    const int legend =
        paintLegend(nullptr, QRectF(0, 0, cardWidth - (2 * kCardPadding), 0), legendOf(chart, theme), theme);
    const bool hasLabelOnTop =
        std::ranges::any_of(chart.guides, [&chart](const Guide& guide) { return guide.isOnX != chart.isSideways; });
    return static_cast<int>(kLegendTop) + (chart.heatMap ? kLegendLineHeight : legend) + (hasLabelOnTop ? 20 : 12);
}

void paintChartHeader(QPainter& painter, const Chart& chart, const QRectF& card, const Theme& theme) {
    paintCardTitle(painter, card, qs(chart.title), theme);
    if (chart.heatMap) {
        paintHeatLegend(painter, *chart.heatMap, card.topLeft() + QPointF(kCardPadding, kLegendTop), theme);
    }
    paintLegend(&painter, card.adjusted(kCardPadding, kLegendTop, -kCardPadding, 0), legendOf(chart, theme), theme);
}

void paintChartShapes(QPainter& painter, const Chart& chart, const QRectF& plot, const ToPixel& toPixel,
                      const Theme& theme) {
    constexpr double kDotRoomPx = 4; // so that a dot on the edge stays whole
    painter.save();
    painter.setClipRect(plot);
    paintHeatCells(painter, chart, plot, toPixel, theme);
    paintGanttSpans(painter, chart, plot, toPixel, theme);
    paintBars(painter, chart, toPixel, theme);
    painter.setClipRect(plot.adjusted(-kDotRoomPx, -kDotRoomPx, kDotRoomPx, kDotRoomPx));
    for (const Series& series : chart.series) {
        if (series.style == Style::Points) {
            paintPoints(painter, series, toPixel, theme);
        }
    }
    painter.restore();
}

void paintChartNotes(QPainter& painter, const Chart& chart, const QRectF& plot, const ToPixel& toPixel,
                     const Theme& theme) {
    NotePainter(painter, chart, plot, toPixel, theme).paint();
}

const ChartPick* pickAt(const Chart& chart, const QPointF& pixel, const ToPixel& toPixel) {
    const auto orNone = [&chart](auto found) { return found == chart.picks.end() ? nullptr : &*found; };
    if (chart.heatMap) {
        const std::optional<Point> cell = heatCellAt(chart, pixel, toPixel);
        return cell ? orNone(std::ranges::find(chart.picks, *cell, &ChartPick::at)) : nullptr;
    }
    if (chart.hasBars()) {
        return orNone(std::ranges::find(chart.picks, categoryAt(chart, pixel, toPixel),
                                        [](const ChartPick& pick) { return pick.at.x; }));
    }
    constexpr double kClickReachPx = 10;
    const auto distanceTo = [&](const ChartPick& pick) { return QLineF(pixel, toPixel(pick.at)).length(); };
    const ChartPick* nearest = orNone(std::ranges::min_element(chart.picks, {}, distanceTo));
    return nearest != nullptr && distanceTo(*nearest) <= kClickReachPx ? nearest : nullptr;
}

QString readOutAt(const Chart& chart, const QPointF& pixel, const ToPixel& toPixel) {
    if (chart.heatMap) {
        const std::optional<Point> cell = heatCellAt(chart, pixel, toPixel);
        return cell ? heatReadOut(chart, *cell) : QString();
    }
    if (!chart.gantt.empty()) {
        return ganttReadOut(chart, pixel, toPixel);
    }
    if (chart.hasBars()) {
        return barReadOut(chart, pixel, toPixel);
    }
    constexpr double kReachPx = 48;
    QString text;
    double nearest = kReachPx;
    const auto consider = [&](const Point& point, const std::string& name) {
        if (const double distance = QLineF(pixel, toPixel(point)).length(); distance <= nearest) {
            nearest = distance;
            text = qs((name.empty() ? "" : name + "\n") + chart.x.label + ": " + formatValue(point.x, chart.x.unit) +
                      "\n" + chart.y.label + ": " + formatValue(point.y, chart.y.unit));
        }
    };
    for (const Series& series : chart.series) {
        for (const Point& point : series.points) {
            consider(point, series.name);
        }
    }
    for (const Marker& marker : chart.markers) {
        consider(marker.at, marker.label);
    }
    return text;
}

} // namespace rw
