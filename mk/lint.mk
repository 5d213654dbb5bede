.PHONY: lint
lint: ## check the formatting, and run clang-tidy, shellcheck, ruff and mypy
