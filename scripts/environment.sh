# Sourced with $root set. `use_environment run` or `use_environment dev` leaves a whole .venv, or exits.

use_environment() {
    # make_venv.py writes these last. An up-to-date .venv costs no Python start.
    if [ -x "$root/.venv/bin/python" ] &&
        cmp -s "$root/requirements/$1.lock" "$root/.venv/$1.lock" &&
        [ "$(cat "$root/.venv/checkout" 2>/dev/null)" = "$(cd "$root" && pwd -P)" ]; then
        return
    fi
    # The numbered ones come first: every locked package has a wheel for them.
    for python in python3.11 python3.12 python3.13 python3 python; do
        python=${PQDSE_PYTHON:-$python}
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" "$root/scripts/make_venv.py" "$1"
            return
        fi
    done
    echo "pqdse needs Python 3.11 or newer. Put it on PATH, or name it in PQDSE_PYTHON." >&2
    exit 1
}
