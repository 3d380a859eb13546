; NeuroPro.exe: opens the application with the Python that lies beside it, and passes on its arguments.

Target amd64-unicode
!include FileFunc.nsh

Name NeuroPro
OutFile "${OUTPUT}"
Icon "${PROGRAM}/runtime/neuropro.ico"
RequestExecutionLevel user
SilentInstall silent
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName NeuroPro
VIAddVersionKey FileDescription NeuroPro
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

Section
  ${GetParameters} $0
  ClearErrors
  Exec '"$EXEDIR\runtime\pythonw.exe" -I -m neuropro.gui $0'
  ; A double click inside a zip archive unpacks this file alone.
  IfErrors 0 +2
    MessageBox MB_ICONSTOP "Unpack the whole archive first, and then start NeuroPro.exe.$\n$\nСначала распакуйте весь архив, а затем запустите NeuroPro.exe."
SectionEnd
