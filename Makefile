ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
# With this set, each of the many processes that the tests start would compile the app anew.
unexport PYTHONDONTWRITEBYTECODE
endif

.PHONY: install run test lint soak bench pictures translations wheel image kiosk-check

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' || \
		{ echo "This needs Python 3.11 to 3.13. Name one with: make PYTHON=python3.13"; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary -c constraints.txt -e '.[dev]'
	@touch $@

run:
	@$(PYTHON) -m tools.programs venv opengl
	@$(MAKE) --no-print-directory install
	@$(BIN)/companion $(ARGS)

test:
	@$(PYTHON) -m tools.programs
	@$(MAKE) --no-print-directory install
	$(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

node_modules/installed: package.json
	@$(PYTHON) -m tools.programs npm
	npm install --no-package-lock --no-audit --no-fund --silent
	@touch $@

lint: install node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
	$(BIN)/python -m tools.page_types build/page-types.d.ts
	npx tsc
	npx biome ci --error-on-warnings

soak: install
	for run in games odds fuzz kills damage touches seats accidents own_cards memory; do $(BIN)/python -m tools.soak.$$run || exit; done
	CARDS=learned $(BIN)/pytest -q tests/screen/test_stray_cards.py

bench:
	@$(PYTHON) -m tools.programs venv opengl fonts pdftoppm
	@$(MAKE) --no-print-directory install
	$(BIN)/python -m tools.benchmarks.app
	$(BIN)/python -m tools.benchmarks.against_release
	$(BIN)/python -m tools.benchmarks.browsers
	$(BIN)/python -m tools.benchmarks.demo
	$(BIN)/python -m tools.benchmarks.results
	$(BIN)/python -m tools.benchmarks.vision $(ARGS)
	$(BIN)/python -m tools.benchmarks.learned_cards

translations: install
	$(BIN)/python -m tools.catalog

pictures: install
	$(BIN)/python -m tools.gallery 800x480 build/gallery
	for picture in docs/pictures/*.png; do cp build/gallery/$${picture##*/} $$picture; done
	$(BIN)/python -m tools.web_gallery 1024x640,360x640 build/web --only turn seat-turn
	cp build/web/1024x640/turn.png docs/pictures/web/table.png
	cp build/web/360x640/seat-turn.png docs/pictures/web/seat.png

# setuptools would pack whatever an earlier build has left in build/lib.
wheel: install
	rm -rf build/lib
	$(BIN)/python -m pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir build .
	@ls build/*.whl

IMAGE ?= build/pandemic-companion.img
OPTIONS ?= --ribbon-camera

image:
	tools/image/make.sh "$(BASE)" "$(IMAGE)" $(OPTIONS)

SUITE ?= trixie
ARCH ?= $(shell dpkg --print-architecture)

kiosk-check:
	tools/kiosk_check/check.sh $(SUITE) $(ARCH) $(STEPS)
