# `make help` lists the targets.

PROFILE ?=
SEED ?=
OUT ?= output
ONLY ?=
CONFIG ?=
DATA ?=
CHECK ?=
FORCE ?=
VERSION ?= 0.0.0-dev
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

# The cache is keyed by the executable's hash, which must not depend on where or when it is built.
export CGO_ENABLED := 0
BUILD := -trimpath -buildvcs=false

# Property tests draw the same cases each time. RAPID_SEED=0 draws new ones.
export RAPID_SEED ?= 1

comma := ,
force := $(if $(filter-out 0,$(FORCE)),--force)
option = $(if $2,--$1 "$2")

.PHONY: figures build test lint install wheel clean help data sum bench test-slurm readme-figures reference

figures: build ## Run the experiments and write the report [PROFILE= SEED= OUT= ONLY= CONFIG= DATA= CHECK=1 FORCE=1]
	@bin/figures run $(subst $(comma), ,$(ONLY)) --out "$(OUT)" $(call option,profile,$(PROFILE)) $(call option,seed,$(SEED)) \
		$(call option,config,$(CONFIG)) $(call option,data,$(DATA)) $(if $(filter-out 0,$(CHECK)),--check) $(force)

build: ## Build bin/figures
	@go build $(BUILD) -tags checkout -o bin/ ./figures

# The tests have small heaps, which the collector would otherwise scan all the time.
test: export GOGC ?= 400
test: ## Run the tests; they need only Go
	go test $(BUILD) ./...

lint: ## Run go vet and golangci-lint
	go vet ./...
	golangci-lint run

install: ## Install figures in GOBIN
	go install $(BUILD) ./figures

wheel: ## Build a Python wheel of figures for each platform, in dist/ [VERSION= PLATFORMS=]
	bash .ci/licences bin/THIRD_PARTY_LICENSES.txt
	set -e; for platform in $(PLATFORMS); do \
		GOOS=$${platform%/*} GOARCH=$${platform#*/} \
			go build $(BUILD) -ldflags '-s -w -X main.version=$(VERSION)' -o bin/$$platform/ ./figures; \
		go run ./internal/wheel $(VERSION) $$platform bin/$$platform/figures* dist; \
	done

clean: build ## Remove bin/, and the results and cache in OUT [FORCE=1]
	bin/figures clean "$(OUT)" $(force)
	rm -rf bin

data: ## Fetch the whole of MNIST into data/ and check its sums
	go run ./experiments/flash/internal/mnist/fetch data

sum: build ## Rewrite experiments/claims.sum from fresh quick and default runs
	rm -rf bin/sum
	bin/figures run --profile quick --out bin/sum/quick --cache output/.cache
	bin/figures run --profile default --out bin/sum/default --cache output/.cache
	bin/figures sum --write bin/sum/quick bin/sum/default

reference: ## Rewrite the pages of the manual that are generated from the code
	go test $(BUILD) ./figures -run TestReference -update

readme-figures: build ## Redraw the figure that the README shows
	bin/figures run table1-rates --out bin/readme --cache output/.cache --set style.formats=svg
	cp bin/readme/table1-rates/rates.svg docs/images/

bench: ## Time the workloads against NumPy, Numba, JAX, PyTorch and matplotlib
	bench/run

test-slurm: build ## Run templates/slurm.sh through a real Slurm on loopback
	.ci/test-slurm

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-15s %s\n", $$1, $$2 }' Makefile
