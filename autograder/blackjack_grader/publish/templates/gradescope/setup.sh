#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
umask 022
source=$(cd "$(dirname "$0")" && pwd)

# Students' code runs as the user nobody, who may read what is installed here and nothing in $source.
installed=$(mktemp -d "${BLACKJACK_PREFIX:-/opt}/blackjack-XXXXXX")
chmod 755 "$installed"
chmod 700 "$source"

if ! python3 -m pip --version >/dev/null 2>&1; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes python3-pip
fi
python3 -m pip install --quiet --target "$installed/tools" uv
uv=$installed/tools/bin/uv

# uv takes the system's Python if it is the version that the course runs on, and downloads that version if not.
export UV_PYTHON_INSTALL_DIR=$installed/python
PATH=/usr/bin:/bin "$uv" venv --no-project --python "$(cat "$source/python-version")" "$installed/environment"
python=$installed/environment/bin/python
"$uv" pip install --quiet --python "$python" --requirement "$source/requirements.txt"
cp -R "$source"/public/* "$("$python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')"
ln -sfn "$installed/environment" "$source/environment"

# The build fails here, and not at a student's first upload, unless the model answers earn full marks.
PYTHONPATH=$source/secret "$python" -P -m blackjack_grader.publish.gradescope_run "$source"
