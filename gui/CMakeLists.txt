find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets Svg)

antenna_library(gui)
set_target_properties(antenna_gui PROPERTIES AUTOMOC ON)
target_link_libraries(antenna_gui PUBLIC Antenna::agents Qt6::Widgets PRIVATE Qt6::Svg)
# Nearly all of the window's time is spent inside Qt, so optimising further would only slow the build.
target_compile_options(antenna_gui PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)

# Help shows the manual's own page of rules.
file(READ ${PROJECT_SOURCE_DIR}/docs/rules.md rules)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/rules.md)
file(CONFIGURE OUTPUT rules_page.hpp @ONLY CONTENT [[
#pragma once

inline constexpr const char* rulesPage = R"page(@rules@)page";
]])
target_include_directories(antenna_gui PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_executable(antenna-gui main.cpp)
antenna_configure(antenna-gui)
target_link_libraries(antenna-gui PRIVATE Antenna::gui)
