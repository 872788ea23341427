find_package(Boost 1.74 REQUIRED CONFIG)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(pugixml REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_library(CLIPPER_LIBRARY polyclipping REQUIRED)
find_library(PROJ_LIBRARY proj REQUIRED)
find_library(SLEEF_LIBRARY sleef REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

antenna_library(core)
target_include_directories(antenna_core SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
set(version_file ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)
add_custom_target(antenna_version BYPRODUCTS ${version_file}
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DRELEASE=${PROJECT_VERSION} -DOUTPUT=${version_file}
    -P ${PROJECT_SOURCE_DIR}/cmake/Version.cmake)
add_dependencies(antenna_core antenna_version)
include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
antenna_embed_viewer(${CMAKE_CURRENT_SOURCE_DIR}/page/viewer ${CMAKE_CURRENT_BINARY_DIR}/viewer.cpp)
target_sources(antenna_core PRIVATE ${version_file} ${CMAKE_CURRENT_BINARY_DIR}/viewer.cpp)
target_link_libraries(antenna_core
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE Boost::headers $<BUILD_INTERFACE:CLI11::CLI11> hwy::hwy SQLiteCpp Threads::Threads zstd::libzstd_shared
    pugixml::pugixml ZLIB::ZLIB yaml-cpp ${CLIPPER_LIBRARY} ${PROJ_LIBRARY} ${SLEEF_LIBRARY} ${STB_LIBRARY}
    ${CMAKE_DL_LIBS})
# Fused multiply-adds would make a run's last bits depend on the processor, in users' strategies too.
target_compile_options(antenna_core PUBLIC -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # GCC's vectoriser fuses them even so, wherever -march allows it.
  target_compile_options(antenna_core PUBLIC -mno-fma -mno-fma4 -mno-avx512f)
endif()
