# Builds the engine alone, as OpenBench expects: make [EXE=name] [EVALFILE=model.json]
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

.PHONY: engine
engine:
	cargo rustc --locked --release --manifest-path ../Cargo.toml --target-dir $(TARGET_DIR) \
		--package elbowroom --no-default-features --bin elbowroom-uci $(EMBED)
	cp "$(TARGET_DIR)/release/elbowroom-uci$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"
