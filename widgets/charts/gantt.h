#pragma once

#include "widgets/charts/chart_notes.h"

// For a chart that has Gantt series.

namespace rw {

void paintGanttSpans(QPainter& painter, const Chart& chart, const QRectF& plot, const ToPixel& toPixel,
                     const Theme& theme);

/// Empty where no span is under the pixel.
QString ganttReadOut(const Chart& chart, const QPointF& pixel, const ToPixel& toPixel);

} // namespace rw
