#pragma once

#include "core/io/table_reader.h"
#include "core/models/optics/triage_modules.h"

namespace rw {

/// A name, and either a risk or the temperature, age and FEC bin to score one from.
const std::vector<WantedColumn>& moduleListColumns();

/// Whether the header names a risk, or all that a score needs.
bool isModuleList(const TableFile& file);

/// Throws InputError, naming the file, the line and the value.
ModuleList moduleListOf(const InputTable& table);

} // namespace rw
