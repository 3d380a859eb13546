; The installer, for one user: it needs no administrator, no network and no Python. build.py runs it.

Target amd64-unicode
SetCompressor /SOLID ${COMPRESSION}
!include MUI2.nsh
!include FileFunc.nsh
!include LogicLib.nsh

!define CLASSES "Software\Classes"
!define PROJECT "NeuroPro.Project"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\NeuroPro"
!define PYTHON '"$INSTDIR\runtime\python.exe" -I'

Name NeuroPro
BrandingText "NeuroPro ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\NeuroPro"
RequestExecutionLevel user
ManifestDPIAware true
VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName NeuroPro
VIAddVersionKey /LANG=0 FileDescription "NeuroPro Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "MIT licence"

!define MUI_ICON "${PROGRAM}/runtime/neuropro.ico"
!define MUI_UNICON "${PROGRAM}/runtime/neuropro.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\NeuroPro.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Russian

LangString Running ${LANG_ENGLISH} "NeuroPro is running. Save your work, close it, and press Retry."
LangString Running ${LANG_RUSSIAN} "NeuroPro сейчас работает. Сохраните проект, закройте программу и повторите попытку."
LangString Preparing ${LANG_ENGLISH} "Preparing the calculations for this computer. This takes a minute or two."
LangString Preparing ${LANG_RUSSIAN} "Вычисления настраиваются под этот компьютер. Это займет одну-две минуты."
LangString ProjectFile ${LANG_ENGLISH} "NeuroPro project"
LangString ProjectFile ${LANG_RUSSIAN} "Проект NeuroPro"

; Only what the installer put there goes, so a project that was saved in the program's folder stays.
!macro RemoveProgram
  ${DoWhile} ${FileExists} "$INSTDIR\runtime\python3.dll"
    ClearErrors
    Delete "$INSTDIR\runtime\python3.dll"  ; which Windows refuses while the program runs
    ${IfNot} ${Errors}
      RMDir /r "$INSTDIR\runtime"
      RMDir /r "$INSTDIR\licences"
    ${ElseIf} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
!macroend

!macro AnnounceFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${PROGRAM}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"

  SetOutPath "$DOCUMENTS"  ; where the shortcuts start
  CreateShortcut "$SMPROGRAMS\NeuroPro.lnk" "$INSTDIR\NeuroPro.exe"
  CreateShortcut "$SMPROGRAMS\NeuroPro Prompt.lnk" "$SYSDIR\cmd.exe" '/k "path $INSTDIR\bin;%PATH%"'

  WriteRegStr HKCU "${CLASSES}\.npro" "" "${PROJECT}"
  WriteRegStr HKCU "${CLASSES}\${PROJECT}" "" "$(ProjectFile)"
  WriteRegStr HKCU "${CLASSES}\${PROJECT}\DefaultIcon" "" "$INSTDIR\runtime\neuropro.ico"
  WriteRegStr HKCU "${CLASSES}\${PROJECT}\shell\open\command" "" '"$INSTDIR\NeuroPro.exe" "%1"'
  !insertmacro AnnounceFileTypes

  WriteRegStr HKCU "${UNINSTALL}" DisplayName NeuroPro
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\runtime\neuropro.ico"
  WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${UNINSTALL}" EstimatedSize $0

  ; Kernels are compiled for the processor that runs them. If this fails, the first run does it.
  DetailPrint "$(Preparing)"
  nsExec::Exec '${PYTHON} -m neuropro.engine.warming'
  Pop $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\bin\neuropro.cmd"
  RMDir "$INSTDIR\bin"
  Delete "$INSTDIR\NeuroPro.exe"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  RMDir /r "$LOCALAPPDATA\NeuroPro\Cache"  ; the preferences and any autosaved work, beside it, stay
  Delete "$SMPROGRAMS\NeuroPro.lnk"
  Delete "$SMPROGRAMS\NeuroPro Prompt.lnk"
  ReadRegStr $0 HKCU "${CLASSES}\.npro" ""
  ${If} $0 == "${PROJECT}"
    DeleteRegKey HKCU "${CLASSES}\.npro"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${PROJECT}"
  DeleteRegKey HKCU "${UNINSTALL}"
  !insertmacro AnnounceFileTypes
SectionEnd
