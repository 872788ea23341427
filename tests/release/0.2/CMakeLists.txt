# A user's project, written against release 0.2. Nothing in this folder is ever edited.
cmake_minimum_required(VERSION 3.22)
project(Study LANGUAGES CXX)

find_package(Antenna 0.2 REQUIRED)

add_executable(study study.cpp)
target_link_libraries(study PRIVATE Antenna::agents)
