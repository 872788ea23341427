# A user's project, written against release 0.1. Nothing in this folder is ever edited.
cmake_minimum_required(VERSION 3.22)
project(Client LANGUAGES CXX)

find_package(Antenna 0.1 REQUIRED OPTIONAL_COMPONENTS gui)

add_executable(client client.cpp)
target_link_libraries(client PRIVATE Antenna::cli Antenna::agents Antenna::core)

if(TARGET Antenna::gui)
  add_executable(client-gui window.cpp)
  target_link_libraries(client-gui PRIVATE Antenna::gui)
endif()
