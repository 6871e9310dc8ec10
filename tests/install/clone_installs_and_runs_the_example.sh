# shellcheck shell=bash
# A clone of HEAD builds and installs. With the clone gone, the installed tarn runs the example under mpirun.
source "$TARN_SOURCE/tests/install/installed.sh"
cmake=$1

if [[ ! -e $TARN_SOURCE/.git ]]; then
    echo "skipped: this copy of the source is not a git checkout"
    exit 77
fi
git clone --quiet --depth 1 "file://$TARN_SOURCE" "$outside/clone"

# It compiles every file anew, but spares the optimiser and the inliner, which take most of a build's time.
"$cmake" -S "$outside/clone" -B "$outside/clone/build" -DBUILD_TESTING=OFF -DTARN_CUDA=OFF -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_C_FLAGS_DEBUG="-Dalways_inline=unused -Wno-psabi" "${@:2}"
"$cmake" --build "$outside/clone/build" --parallel "$TARN_RANKS"
"$cmake" --install "$outside/clone/build" --prefix "$outside/prefix"
rm -rf "$outside/clone"
runs_the_example "$outside/prefix"
