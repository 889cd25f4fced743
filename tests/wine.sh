#!/usr/bin/env bash
# Run a Python for Windows under Wine, with rollbook and its test tools: `tests/wine.sh -m rollbook build`.
# It needs micromamba, and Debian's wine, wine64 and binutils-mingw-w64-x86-64. It keeps what it installs in .wine.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/..")
home=$checkout/.wine
python=$home/python

export WINEPREFIX=$home/prefix
export WINEDEBUG=-all
# Wine's own C and C++ libraries lack what numpy and DuckDB call, so prefer Microsoft's, which come with Python.
export WINEDLLOVERRIDES="ucrtbase=n,b;msvcp140=n,b;vcruntime140=n,b;vcruntime140_1=n,b"
export WINEPATH="Z:$python;Z:$python/Library/bin;Z:$python/Scripts"
# What is compiled there must not mix with what is compiled here.
export PYTHONPYCACHEPREFIX="Z:$home/compiled"
export NUMBA_CACHE_DIR="Z:$home/kernels"
unset PYTHONDONTWRITEBYTECODE

# Libraries in Rust, such as pydantic's, call a function that Wine 8 lacks. This points it at its older equal.
add_random_bytes() {
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    if [ ! -e "$library" ]; then
        printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$home/random.def"
        x86_64-w64-mingw32-ld --shared --entry 0 --output "$library" "$home/random.def"
    fi
}

# Through a pipe, since under Wine Python cannot start with its output in a file.
run() {
    wine "$python/python.exe" "$@" 2>&1 | cat
}

install() {
    rm -rf "$home"
    mkdir "$home"
    winecfg -v win10
    add_random_bytes
    micromamba create --quiet --yes --platform win-64 --prefix "$python" --channel conda-forge python=3.11
    rm -rf "${python:?}/lib"  # for Linux, and Wine would take it for Lib
    "$checkout/.venv/bin/uv" pip install --quiet --python-platform windows --python-version 3.11 --only-binary :all: \
        --target "$python/Lib/site-packages" --constraint "$checkout/constraints.txt" \
        --requirements "$checkout/pyproject.toml" --extra dev pip
    cp "$python/Lib/site-packages/bin/duckdb.exe" "$python/Scripts"  # where pip on Windows puts it
    run -m pip install --quiet --no-index --no-deps --no-build-isolation --editable "Z:$checkout"
    cp "$checkout/constraints.txt" "$home/installed.txt"
}

if ! cmp --silent "$checkout/constraints.txt" "$home/installed.txt"; then
    install
fi
run "$@"
