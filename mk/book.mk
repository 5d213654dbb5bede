# `make book`. Nothing else needs MkDocs, so it is installed only when this is asked for.

BOOK_TOOLS := build/book-tools

# A recipe that installs a list of Python packages into the target's folder.
define python_tools
python3 -m venv $(@D)
$(@D)/bin/pip install -q -r $<
@touch $@
endef

$(BOOK_TOOLS)/ready: mk/book/requirements.txt
	$(python_tools)

.PHONY: book
book: $(BOOK_TOOLS)/ready ## build the lessons and docs as a web site, in build/book
	@mk/book/gather build/book-sources
	@NO_MKDOCS_2_WARNING=1 $(BOOK_TOOLS)/bin/mkdocs build --strict -f build/book-sources/mkdocs.yml
	@echo 'To read it: python3 -m http.server -b localhost -d build/book'
