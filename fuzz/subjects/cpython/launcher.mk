# The harness is an extension module, and the target a script that has the interpreter load it.
$(if $(IS_MSAN)$(IS_TSAN)$(IS_32)$(filter afl,$(ENGINE)), \
	$(error SUBJECT=$(SUBJECT) has no form for SAN=memory, SAN=thread, BITS=32 or ENGINE=afl))

LAUNCHER := fuzz/subjects/cpython/launcher.py
EXPORTS := fuzz/subjects/cpython/exports.map
RUNTIMES = $(shell $(CC) -print-runtime-dir)
# The compiler links no engine into a shared object by itself. Its C++ library is static, so that an
# extension is free to bring another.
FUZZER = $(firstword $(wildcard $(RUNTIMES)/libclang_rt.fuzzer-$(shell uname -m).a) $(RUNTIMES)/libclang_rt.fuzzer.a)
$(LINKED): private ENGINE_FLAGS = -shared -Wl,-Bsymbolic-functions,--version-script=$(EXPORTS),-u,LLVMFuzzerTestOneInput -pthread \
	$(if $(filter libfuzzer,$(ENGINE)),$(FUZZER) -l:libstdc++.a) \
	$(if $(and $(IS_CLANG),$(SANITIZERS)),-shared-libsan -Wl$(comma)-rpath$(comma)$(RUNTIMES))
$(LINKED): $(EXPORTS)
# The adapter only passes calls on, so its edges would tell the search nothing.
COMPILE_SUBJECT := $(filter-out -fsanitize-coverage=%,$(COMPILE_SUBJECT))

$(dir $(TARGET))launcher.py: $(LAUNCHER)
	@mkdir -p $(@D) && cp $< $@

$(TARGET): fuzz/subjects/cpython/write-launcher $(LINKED) $(dir $(TARGET))launcher.py
	$(call say,write $@)$< $(PYTHON_EXECUTABLE) $(SUBJECT) $(LINKED) >$@ && chmod +x $@

# For setup.py: puts the files of the package `listfuzz` into DESTDIR.
.PHONY: python-package
python-package: $(LINKED)
	install -D -m 644 -t $(call path,DESTDIR) $(LINKED) $(LAUNCHER)
	touch $(call path,DESTDIR)/__init__.py
