cmake_minimum_required(VERSION 3.22)
project(Claim LANGUAGES CXX)

find_package(Antenna 0.2 REQUIRED OPTIONAL_COMPONENTS gui)

add_executable(claim main.cpp)
target_link_libraries(claim PRIVATE Antenna::cli)

add_executable(study study.cpp)
target_link_libraries(study PRIVATE Antenna::agents)

if(TARGET Antenna::gui)
  add_executable(claim-gui gui_main.cpp)
  target_link_libraries(claim-gui PRIVATE Antenna::gui)
endif()
