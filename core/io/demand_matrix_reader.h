#pragma once

#include "core/io/table_reader.h"
#include "core/models/circuits/demand_matrix.h"

namespace rw {

const std::vector<WantedColumn>& demandMatrixColumns();

/// Throws InputError, naming the file, the line, the row, the column and the value.
DemandMatrix demandMatrixOf(const InputTable& table);

} // namespace rw
