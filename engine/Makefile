# Builds the engine alone, as OpenBench expects: make [EXE=name] [EVALFILE=model.json] [SPSA=1]
# `make pgo` builds it twice, the second time guided by a profile of `bench`.
# The binary is left in this folder. It picks its instruction set when it runs.

EXE ?= elbowroom-uci
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
TARGET_DIR := ../target/engine

ifdef EVALFILE
    override EVALFILE := $(if $(filter /%,$(firstword $(EVALFILE)))$(findstring :,$(EVALFILE)),,$(CURDIR)/)$(EVALFILE)
    export EVALFILE
    EMBED := -- --cfg evalfile
endif

# OpenBench passes CC=cargo or the like, which must not reach cargo as a C compiler.
unexport CC CXX

BUILD = cargo rustc --locked --release --manifest-path ../Cargo.toml --target-dir $(TARGET_DIR) \
	--package elbowroom --no-default-features $(if $(SPSA),--features spsa) --bin elbowroom-uci $(EMBED)
BUILT = $(TARGET_DIR)/release/elbowroom-uci$(SUFFIX)
INSTALL = cp "$(BUILT)" "$(EXE:.exe=)$(SUFFIX)"

# It must match the compiler's LLVM, as the one from `rustup component add llvm-tools` does.
PROFDATA ?= $(shell rustc --print target-libdir)/../bin/llvm-profdata
PROFILES = $(abspath $(TARGET_DIR))/profiles

.PHONY: engine pgo
engine:
	$(BUILD)
	$(INSTALL)

pgo: TARGET_DIR := $(TARGET_DIR)-pgo
pgo:
	@"$(PROFDATA)" merge --help > /dev/null || { echo "run: rustup component add llvm-tools" >&2; exit 1; }
	CARGO_ENCODED_RUSTFLAGS="-Cprofile-generate=$(PROFILES)/build" $(BUILD)
	rm -rf "$(PROFILES)"
	LLVM_PROFILE_FILE="$(PROFILES)/bench.profraw" "$(BUILT)" bench
	"$(PROFDATA)" merge -o "$(PROFILES)/bench.profdata" "$(PROFILES)/bench.profraw"
	CARGO_ENCODED_RUSTFLAGS="-Cprofile-use=$(PROFILES)/bench.profdata" $(BUILD)
	$(INSTALL)
