# As many labs' are: nvcc by name, the host's code by c++, and a link with the toolkit's cudart.
CXX = c++
TOOLKIT = /usr/local/cuda
CXXFLAGS = -O3 -Wall -I$(TOOLKIT)/include

lab: main.o scale.o
	$(CXX) $(CXXFLAGS) -o $@ $^ -L$(TOOLKIT)/lib64/ -lcudart

scale.o: scale.cu
	nvcc -O3 -m64 --gpu-architecture compute_75 -c $< -o $@
