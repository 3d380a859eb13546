#!/usr/bin/env bash
# Try the Windows build under Wine 8, in a fresh prefix with a Russian locale and a user called Иван:
#
#     xvfb-run windows/wine.sh [DIST [WORK]]
#
# It installs DIST's installer, does the main job, opens a project by its file type, runs the tests of files, the
# command line and the window, tries the portable zip, and uninstalls. Wine is not Windows: say which one you ran.
# On Debian 12 it needs micromamba, and: apt-get install wine wine64 locales binutils xvfb xauth x11-utils unzip
set -euo pipefail
ROOT=$(cd "$(dirname "$0")/.." && pwd)
DIST=$(realpath "${1:-$ROOT/dist}")
WORK=$(realpath "${2:-$(mktemp -d)}")
TESTS=(
  tests/tables tests/test_cli.py tests/test_project.py tests/test_nothing_lost.py tests/test_kernel_cache.py
  tests/gui/test_main_job.py tests/gui/test_nothing_lost.py tests/gui/test_table_editor.py
)

say() { printf '\n== %s\n' "$*"; }
conda() { micromamba create --quiet --yes --channel conda-forge --prefix "$@"; }
# Python dies under Wine if a standard stream is a Unix file.
win() { timeout 3000 wine "$@" </dev/null 2>&1 | cat; }

make_prefix() {
  mkdir -p locales && localedef -i ru_RU -f UTF-8 locales/ru_RU.UTF-8
  export LOCPATH=$WORK/locales WINEPREFIX=$WORK/prefix WINEDEBUG=-all USER=Иван
  export LC_ALL=ru_RU.UTF-8 2>/dev/null
  # The platform module aborts in Wine's WMI.
  export WINEDLLOVERRIDES="mscoree,mshtml=;winedbg.exe,_wmi.pyd=d;ucrtbase,mscms=n,b"
  trap 'wineserver --kill || true' EXIT  # this prefix's own server
  win wineboot --init
  win winecfg -v win10
}

# dll NAME ASSEMBLY EXPORT...
dll() {
  (printf 'LIBRARY %s.dll\nEXPORTS\n' "$1" && printf '%s\n' "${@:3}") >"$1.def"
  echo "$2" | as -o "$1.elf" && objcopy -O pe-x86-64 "$1.elf" "$1.o"
  rm -f "$SYSTEM/$1.dll" && ld -m i386pep --shared -e 0 -o "$SYSTEM/$1.dll" "$1.o" "$1.def"
}

# What Windows 10 has and Wine 8 lacks. It goes into the prefix, and none of it is shipped.
fill_gaps_in_wine() {
  local SYSTEM=$WINEPREFIX/drive_c/windows/system32 icu colours
  conda "$WORK/parts" --platform win-64 icu ucrt
  icu=$(basename parts/Library/bin/icuuc[0-9]*.dll .dll) && icu=${icu#icuuc}
  cp --remove-destination parts/ucrtbase.dll parts/Library/bin/icu{uc,dt}"$icu".dll "$SYSTEM"
  dll bcryptprimitives "" "ProcessPrng = advapi32.SystemFunction036"
  LC_ALL=C objdump -p "$PORTABLE/runtime/Lib/site-packages/PySide6/Qt6Core.dll" >imports
  dll icuuc "" "$(awk -v n="$icu" '$3 ~ /^(ucnv|UCNV)_/ { print $3 " = icuuc" n "." $3 "_" n }' imports)"
  colours=(GetColorProfileFromHandle CloseColorProfile WcsCreateIccProfile OpenColorProfileW)
  dll mscms "$(for name in "${colours[@]}"; do echo ".globl $name; $name: xor %eax,%eax; ret"; done)" "${colours[@]}"
}

# window_opens TITLE COMMAND...
window_opens() {
  win "${@:2}" &
  for _ in $(seq 120); do
    if xwininfo -root -tree | grep "$1.*NeuroPro"; then
      wineserver --kill && wait
      return
    fi
    sleep 1
  done
  echo "No window opened." && return 1
}

cd "$WORK"
say "Making the prefix in $WORK"
make_prefix
HOME_FOLDER=$WINEPREFIX/drive_c/users/$USER
PROGRAM=$HOME_FOLDER/AppData/Local/Programs/NeuroPro
PORTABLE=$WINEPREFIX/drive_c/Класс\ информатики/NeuroPro
SHORTCUT=$HOME_FOLDER/AppData/Roaming/Microsoft/Windows/Start\ Menu/Programs/NeuroPro.lnk
unzip -q "$DIST"/NeuroPro-*-portable.zip -d "$(dirname "$PORTABLE")"
fill_gaps_in_wine

say "Installing"
win "$DIST"/NeuroPro-*-setup.exe /S
ls "$SHORTCUT" "$PROGRAM/licences/README.txt" "$HOME_FOLDER"/AppData/Local/NeuroPro/Cache

say "The main job"
mkdir "$HOME_FOLDER/Мои Исследования" && cd "$_"
cp "$ROOT/sample_data/penguins.csv" Пингвины.csv
neuropro() { win cmd /c "$(winepath -w "$PROGRAM/bin/neuropro.cmd")" "$@"; }
time neuropro find Пингвины.csv --target species -o Пингвины.npro
time neuropro find Пингвины.csv --target species -o Пингвины.npro >/dev/null
for suffix in xlsx html docx py onnx svg; do
  neuropro export Пингвины.npro -o "Формула.$suffix" && test -s "Формула.$suffix"
done
neuropro predict Пингвины.npro Пингвины.csv -o Ответы.xlsx && test -s Ответы.xlsx

say "A double click on the project"
for key in .npro NeuroPro.Project; do  # Windows shows a user's file types among the machine's, and Wine 8 does not
  win reg copy "HKCU\\Software\\Classes\\$key" "HKCR\\$key" /s /f >/dev/null
done
window_opens Пингвины start Пингвины.npro

say "The portable copy"
window_opens Пингвины "$PORTABLE/NeuroPro.exe" Пингвины.npro

say "The tests"
conda "$WORK/tools" python=3.12 uv
mkdir "$HOME_FOLDER/Испытания" && cd "$_"
"$WORK/tools/bin/uv" pip install --quiet --python "$WORK/tools/bin/python" --python-platform x86_64-pc-windows-msvc \
  --link-mode=copy --target libraries pytest pytest-qt hypothesis openpyxl
cp -r "$ROOT"/{tests,sample_data,pyproject.toml} .
failed=0
PYTHONPATH=libraries PYTHONIOENCODING=utf-8 win "$PROGRAM/runtime/python.exe" -m pytest -q --tb=short "${TESTS[@]}" || failed=1

say "Uninstalling"
touch "$PROGRAM/Мой проект.npro"
win "$PROGRAM/Uninstall.exe" /S
wineserver --wait
test "$(ls "$PROGRAM")" = "Мой проект.npro"
test ! -e "$SHORTCUT"
if grep -i 'NeuroPro\.Project\|Uninstall..NeuroPro' "$WINEPREFIX/user.reg"; then failed=1; fi
say "$([ $failed = 0 ] && echo "All is well" || echo "Something failed")"
exit $failed
