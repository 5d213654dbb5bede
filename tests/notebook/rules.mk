# `make check-notebook`. It needs Jupyter, which nothing else does, so it is not part of `make test`.

build/notebook-tools/ready: tests/notebook/requirements.txt
	$(python_tools)

.PHONY: check-notebook
check-notebook: build/notebook-tools/ready dist ## execute first_steps.ipynb, from a fresh archive
	@tests/notebook/execute build/notebook-tools/bin/jupyter build/cuda-course-$(VERSION).tar.gz
