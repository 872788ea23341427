find_package(Boost 1.74 REQUIRED CONFIG)
find_package(hwy REQUIRED)

antenna_library(agents)
target_link_libraries(antenna_agents PUBLIC Antenna::core PRIVATE Boost::headers hwy::hwy)

# The programs look for the Python module beside their own folder, in a build as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/antenna)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/python ${PROJECT_BINARY_DIR}/share/antenna/python SYMBOLIC)
# Other people's programs lie elsewhere, and are told.
target_compile_definitions(antenna_agents INTERFACE
  "$<INSTALL_INTERFACE:ANTENNA_PYTHON_FOLDER=\"$<INSTALL_PREFIX>/share/antenna/python\">")
if(NOT PROJECT_IS_TOP_LEVEL)
  target_compile_definitions(antenna_agents INTERFACE
    "$<BUILD_INTERFACE:ANTENNA_PYTHON_FOLDER=\"${PROJECT_SOURCE_DIR}/python\">")
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
antenna_embed_scenarios(${PROJECT_SOURCE_DIR}/scenarios ${CMAKE_CURRENT_BINARY_DIR}/gallery.cpp)
target_sources(antenna_agents PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/gallery.cpp)
