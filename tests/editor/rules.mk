$(call sim_suite,tests/editor/test_editor)

.PHONY: check-editor
check-editor: build/sim/ready ## open every starter and lesson file with clangd
	@tests/editor/open-files no-toolkit
