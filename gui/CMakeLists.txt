find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets Svg)

antenna_library(gui)
set_target_properties(antenna_gui PROPERTIES AUTOMOC ON)
target_compile_definitions(antenna_gui PRIVATE ANTENNA_VERSION="${PROJECT_VERSION}")
target_link_libraries(antenna_gui PUBLIC Antenna::agents Qt6::Widgets PRIVATE Antenna::cli Qt6::Svg)
# Nearly all of the window's time is spent inside Qt, so optimising further would only slow the build.
target_compile_options(antenna_gui PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)

add_executable(antenna-gui main.cpp)
antenna_configure(antenna-gui)
target_link_libraries(antenna-gui PRIVATE Antenna::gui)
