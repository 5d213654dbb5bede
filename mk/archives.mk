# What the handout, the Gradescope zip and `make dist` share. The Makefile reads this first, as
# mk/settle may change which files there are.

ifneq ($(wildcard mk/just-unpacked),)
$(shell mk/settle >&2)
endif

.PHONY: manifest check-manifest

manifest: ## for maintainers: list what git tracks as the course's own files, which archives hold
	@mk/update-manifest

lint: check-manifest
check-manifest:
	@mk/update-manifest --check
