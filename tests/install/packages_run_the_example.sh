# shellcheck shell=bash
# Unpacked outside the checkout, the tarball and the .deb of this build run the example under mpirun.
source "$TARN_SOURCE/tests/install/installed.sh"

# With Makefiles, CPack would first build everything, under the feet of the other tests. With Ninja it does not.
"$1" --config "$(dirname "$TARN")/CPackConfig.cmake" -B "$PWD" -D CPACK_CMAKE_GENERATOR=Ninja

tar -C "$outside" -xf tarn-*.tar.gz
runs_the_example "$outside"/tarn-*

[[ -e /etc/debian_version ]] || exit 0
dpkg-deb --extract tarn_*.deb "$outside/deb"
runs_the_example "$outside/deb/usr"

# Each library that the program names comes with a dependency, if it comes with a package at all.
dpkg-deb --field tarn_*.deb Depends | tr ',|' '\n' | awk '{print $1}' >depends
xargs dpkg-query --listfiles <depends >provided
objdump -p "$outside/deb/usr/bin/tarn" | awk '$1 == "NEEDED" {print $2}' >needed
grep -q hdf5 needed || fail "the program's libraries were not listed"
while read -r library; do
    [[ $library == libcufft* ]] || grep -qF "/$library" provided || ! dpkg-query --search "*/$library" ||
        fail "no dependency brings $library"
done <needed
