#pragma once

#include "core/scenario/catalogue.hpp"

namespace antenna {

/// What runs or opens when no scenario is named.
inline constexpr const char* defaultScenario = "handoff";

/// Every model and scenario that Antenna comes with.
Catalogue builtInCatalogue();

/// Where controllers find the Python module, if it is not beside this program. CMake tells a program that
/// links Antenna, since the library itself may have been moved after it was built.
inline const char* pythonModuleFolder = "";
#ifdef ANTENNA_PYTHON_FOLDER
inline const char* const pythonModuleFolderOfPackage = pythonModuleFolder = ANTENNA_PYTHON_FOLDER;
#endif

} // namespace antenna
