cmake_minimum_required(VERSION 3.18)
project(lab LANGUAGES CXX CUDA)
find_package(CUDAToolkit REQUIRED)

add_library(scale STATIC scale.cu)
set_target_properties(scale PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_STANDARD 17)

add_executable(lab main.cpp)
target_link_libraries(lab scale CUDA::cudart)

add_library(shared_scale SHARED scale.cu)
add_executable(shared_lab main.cpp)
target_link_libraries(shared_lab shared_scale CUDA::cudart_static)
