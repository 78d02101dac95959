# Functions that the app's build and CI share. They need Debian on x86-64, and micromamba.
# Set KEEP to a folder to reuse downloads from one run to the next.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
scratch=$(mktemp -d)
kept=${KEEP:-$scratch/kept}
mkdir -p "$kept"
export UV_CACHE_DIR=$kept/uv-cache UV_PYTHON_DOWNLOADS=never UV_HTTP_TIMEOUT=180
export MAMBA_ROOT_PREFIX=$kept/mamba

clean_up() {
    if [[ ${WINEPREFIX:-} == "$scratch"/* ]]; then
        wineserver -k 2>/dev/null && wineserver -w || true
    fi
    [ -z "${xvfb:-}" ] || kill "$xvfb" || true
    rm -rf "$scratch"
}
trap clean_up EXIT

# Runs a command that downloads, and repeats it if it fails.
retrying() {
    "$@" || { sleep 5 && "$@"; } || { sleep 20 && "$@"; }
}

need_packages() {
    local states
    states=$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>&1 | sort -u) || true
    if [ "$states" != installed ]; then
        retrying apt-get update -qq
        DEBIAN_FRONTEND=noninteractive retrying apt-get install -y -qq --no-install-recommends \
            -o DPkg::Lock::Timeout=300 "$@" >/dev/null
    fi
}

# Unlike pip, uv can choose dependencies for another system than its own.
need_uv() {
    if [ ! -x "$kept/uv/bin/uv" ]; then
        python3 -m venv "$kept/uv"
        retrying "$kept/uv/bin/pip" install -q uv
    fi
}

uv() {
    retrying "$kept/uv/bin/uv" -q "$@"
}

# Copies the tracked files to a new folder, so that nothing is written to the checkout.
copy_checkout() {
    mkdir "$1"
    git -C "$root" ls-files -z | tar -C "$root" --null --ignore-failed-read -T - -c | tar -C "$1" -x
}

# Makes an environment of conda-forge's Python: FOLDER PLATFORM VERSION.
conda_python() {
    retrying micromamba create -q -y -p "$1" --platform "$2" -c conda-forge "python=$3" >&2
}

# Makes an environment of Windows' Python: FOLDER VERSION, then what to install in it.
windows_python() {
    local prefix=$1 version=$2
    shift 2
    conda_python "$prefix" win-64 "$version"
    rm -rf "$prefix/lib" # Wine would take it for Lib.
    need_uv
    uv pip install --python "$kept/uv/bin/python" --target "$prefix/Lib/site-packages" \
        --python-platform x86_64-pc-windows-msvc --python-version "$version" "$@"
}

# Starts an X server, whose pixels can be read from $scratch/Xvfb_screen0.
start_display() {
    local numbers number
    need_packages xvfb xdotool xkb-data x11-xkb-utils libxi6
    exec {numbers}< <(exec Xvfb -displayfd 1 -screen 0 1920x1080x24 -fbdir "$scratch" \
        -nolisten tcp -noreset 2>/dev/null)
    xvfb=$!
    read -r -u "$numbers" number
    export DISPLAY=:$number
    unset WAYLAND_DISPLAY SDL_VIDEODRIVER PYTHONPATH
}

# Starts a new Windows under Wine, on a display of its own.
start_wine() {
    need_packages wine wine64 binutils-mingw-w64-x86-64
    start_display
    export WINEPREFIX=$scratch/wine WINEDEBUG=-all
    # NumPy needs Microsoft's C runtime, and nothing here may open a dialog.
    export WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b;winedbg.exe,winemenubuilder.exe=d"
    wine wineboot --init >/dev/null 2>&1
    # Wine 8 lacks the library that gives Rust its random numbers, but has an older one that does.
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    if [ ! -e "$library" ]; then
        echo "EXPORTS ProcessPrng = advapi32.SystemFunction036" >"$scratch/random.def"
        x86_64-w64-mingw32-ld --shared -e 0 "$scratch/random.def" -o "$library"
    fi
    wine winecfg -v win10 >/dev/null 2>&1
}

# Wine gives a program no valid handle for a file or a closed input, but does for a pipe.
in_wine() {
    true | timeout "${limit_s:-1800}" wine "$@" 2>&1 | cat
}
