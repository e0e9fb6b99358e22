# shellcheck shell=bash disable=SC2154 # ./dev sets the variables.
# For ./dev: what building and testing for another system needs. Each `prepare_TARGET` installs
# that, in `roots`, and sets the environment and `cross_options`.

windows_packages=(googletest g++-mingw-w64-x86-64-posix libz-mingw-w64-dev wine wine64
  python3-venv xz-utils)
aarch64_packages=(googletest g++-aarch64-linux-gnu qemu-user mmdebstrap)

# stage_libraries TARGET: Debian's libraries that are only headers, and GoogleTest built for it.
stage_libraries() {
  local prefix=$roots/$1/libraries toolchain=$PWD/tests/cross/$1.cmake
  cross_options=(--toolchain "$toolchain" -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_PREFIX_PATH=/)
  [[ ! -e $prefix/lib/libgtest_main.a ]] || return 0
  mkdir -p "$prefix"/{include,lib,share/cmake}
  cp -r /usr/include/{CL,CLI,nlohmann} "$prefix/include"
  cp -r /usr/share/cmake/{CLI11,nlohmann_json} "$prefix/share/cmake"
  cmake -S /usr/src/googletest -B "$roots/$1/googletest" -G Ninja --log-level=WARNING \
    --toolchain "$toolchain" -DBUILD_GMOCK=OFF -DCMAKE_INSTALL_PREFIX="$prefix"
  cmake --build "$roots/$1/googletest" --target install >/dev/null
}

# Builds Debian's source of libzip, with deflate alone. It is static, so the command needs no DLL.
stage_libzip_for_windows() (
  local prefix=$roots/windows/libraries folder=$roots/windows/libzip toolchain=$PWD/tests/cross/windows.cmake
  [[ ! -e $prefix/lib/libzip.a ]] || return 0
  rm -rf "$folder"
  mkdir -p "$folder"/{lists/partial,source}
  cd "$folder" || return
  # Few machines list source packages, so apt gets lists of its own, from the same mirrors.
  # shellcheck disable=SC2016 # apt fills these in.
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' |
    sort -u >sources.list
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD")
  "${apt[@]}" update || true # Another vendor's mirror may have no sources.
  "${apt[@]}" source --download-only libzip
  tar -xf libzip_*.orig.tar.?z -C source --strip-components=1
  cmake -S source -B build -G Ninja --log-level=WARNING --toolchain "$toolchain" \
    -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS=-DZIP_STATIC \
    -DBUILD_{SHARED_LIBS,TOOLS,REGRESS,EXAMPLES,DOC}=OFF \
    -DENABLE_{BZIP2,LZMA,ZSTD,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO}=OFF
  cmake --build build --target install >/dev/null
)

prepare_windows() {
  install "${build_packages[@]}" "${windows_packages[@]}"
  stage_libraries windows
  stage_libzip_for_windows
  cross_options+=(-DLIBZIP_LIBRARY="$roots/windows/libraries/lib/libzip.a;z;advapi32")

  # OpenCL.dll comes with Windows' drivers and with Wine. Linking needs only its functions' names.
  local loader=$roots/windows/libraries/lib/libOpenCL
  { echo EXPORTS && grep -o '^cl\w*' /usr/include/CL/cl.h | sort -u; } >"$loader.def"
  [[ -e $loader.a ]] || x86_64-w64-mingw32-dlltool -D OpenCL.dll -d "$loader.def" -l "$loader.a"
  cross_options+=(-DOpenCL_LIBRARY="$loader.a")

  # CMake asks the building machine's Python about the module, so their versions must agree.
  local python=$roots/windows/python version
  version=$(/usr/bin/python3 -c 'import sysconfig; print(sysconfig.get_python_version())')
  from_conda_forge windows/python --platform win-64 "python=$version"
  if [[ ! -e $python/Lib/site-packages/pytest ]]; then
    /usr/bin/python3 -m venv "$roots/windows/pip"
    "$roots/windows/pip/bin/pip" install -q --no-compile --target "$python/Lib/site-packages" \
      --platform win_amd64 --only-binary :all: colorama hypothesis ml_dtypes nanobind numpy pyarrow \
      pyopencl pytest tzdata
  fi
  cross_options+=(-DLANEPACK_PYTHON="$python/python.exe" -DLANEPACK_PYTHON_MODULE=ON
    -DPython_EXECUTABLE=/usr/bin/python3 -DPython_INCLUDE_DIR="$python/include"
    -DPython_LIBRARY="$python/libs/python${version/./}.lib" -DNB_SUFFIX=.pyd
    -Dnanobind_DIR="$python/Lib/site-packages/nanobind/cmake")

  # Wine 8's C library lacks functions that NumPy calls, so Python takes the one beside it.
  export WINEPREFIX=$roots/windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;ucrtbase=n,b'
  export LC_ALL=C.UTF-8 # Wine spells the names of files in the locale's encoding.
  [[ -e $WINEPREFIX/system.reg ]] || wineboot --init
}

prepare_aarch64() {
  install "${build_packages[@]}" "${aarch64_packages[@]}"
  stage_libraries aarch64

  export QEMU_LD_PREFIX=$roots/aarch64/debian
  local libraries=$QEMU_LD_PREFIX/usr/lib/aarch64-linux-gnu
  if [[ ! -e $libraries/libOpenCL.so ]]; then
    rm -rf "$QEMU_LD_PREFIX"
    mmdebstrap --quiet --variant=extract --architectures=arm64 \
      --include=pocl-opencl-icd,ocl-icd-opencl-dev bookworm "$QEMU_LD_PREFIX"
  fi
  local libzip=$roots/aarch64/libzip
  if [[ ! -e $libzip/usr/include/zip.h ]]; then
    rm -rf "$libzip"
    mmdebstrap --quiet --variant=extract --architectures=arm64 --include=libzip-dev bookworm "$libzip"
  fi
  # Only libzip's headers are taken, since that root has a C library's too.
  cp -p "$libzip"/usr/include/zip{,conf}.h "$roots/aarch64/libraries/include"
  local zip_libraries=$libzip/usr/lib/aarch64-linux-gnu
  cross_options+=(-DOpenCL_LIBRARY="$libraries/libOpenCL.so"
    -DLIBZIP_LIBRARY="$zip_libraries/libzip.so;-Wl,--allow-shlib-undefined")
  # PoCL looks for its files beside itself, by calls that qemu does not redirect, and runs a linker.
  export QEMU_SET_ENV=LD_LIBRARY_PATH=$libraries:$zip_libraries:$libzip/lib/aarch64-linux-gnu
  QEMU_SET_ENV+=,COMPILER_PATH=/usr/aarch64-linux-gnu/bin
  QEMU_SET_ENV+=,LIBRARY_PATH=$(dirname "$(aarch64-linux-gnu-gcc -print-libgcc-file-name)")
  export OCL_ICD_VENDORS=$QEMU_LD_PREFIX/etc/OpenCL/vendors/pocl.icd
}
