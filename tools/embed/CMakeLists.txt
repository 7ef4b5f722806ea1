cmake_minimum_required(VERSION 3.22)
project(example LANGUAGES CXX)

if(CISDEX_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(cisdex GIT_REPOSITORY ${CISDEX_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(cisdex)
else()
  find_package(cisdex REQUIRED)
endif()

add_executable(example main.cpp)
target_link_libraries(example PRIVATE cisdex::query)
