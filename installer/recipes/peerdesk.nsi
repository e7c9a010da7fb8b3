; The recipe for NSIS 3. windows.py defines the values that it refers to.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

; Upgrades find the installed application by this key, so it never changes.
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\org.peerdesk.PeerDesk"
!define FILE_CLASS "Software\Classes\PeerDesk.Project"
!define ASSOCIATIONS_CHANGED 0x08000000

Name PeerDesk
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\PeerDesk"
BrandingText "PeerDesk ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName PeerDesk
VIAddVersionKey FileDescription "PeerDesk installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "${PUBLISHER}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs PeerDesk ${VERSION} for you alone. It needs no administrator."
!define MUI_FINISHPAGE_RUN "$INSTDIR\PeerDesk.exe"
!define MUI_FINISHPAGE_RUN_TEXT "Open PeerDesk"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running can't be opened for writing. Taking its libraries away could lose a chair's work.
!macro RequireClosed program
    ${DoWhile} ${FileExists} "$INSTDIR\${program}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "PeerDesk is open. Save your work, close it, and click Retry." /SD IDCANCEL IDRETRY`
            Abort "Nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

; Only what the installer wrote, in case the chair keeps a project in this folder.
!macro RemoveApplication
    !insertmacro RequireClosed PeerDesk.exe
    !insertmacro RequireClosed peerdesk-cli.exe
    RMDir /r "$INSTDIR\_internal"
    Delete "$INSTDIR\PeerDesk.exe"
    Delete "$INSTDIR\peerdesk-cli.exe"
    Delete "$INSTDIR\NOTICES.txt"
    Delete "$INSTDIR\Uninstall.exe"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
    ${OrIfNot} ${RunningX64}
        MessageBox MB_ICONSTOP "PeerDesk needs a 64-bit Windows 10 or newer." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    ; An earlier version's libraries must not mix with these.
    !insertmacro RemoveApplication
    SetOutPath "$INSTDIR"
    File /r "${FILES}"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    CreateShortcut "$SMPROGRAMS\PeerDesk.lnk" "$INSTDIR\PeerDesk.exe"

    WriteRegStr HKCU "Software\Classes\.peerdesk" "" PeerDesk.Project
    WriteRegStr HKCU "${FILE_CLASS}" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${FILE_CLASS}\DefaultIcon" "" "$INSTDIR\PeerDesk.exe,0"
    WriteRegStr HKCU "${FILE_CLASS}\shell\open\command" "" '"$INSTDIR\PeerDesk.exe" "%1"'
    System::Call "shell32::SHChangeNotify(i ${ASSOCIATIONS_CHANGED}, i 0, p 0, p 0)"

    WriteRegStr HKCU "${ENTRY}" DisplayName PeerDesk
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\PeerDesk.exe"
    WriteRegStr HKCU "${ENTRY}" Publisher "${PUBLISHER}"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegDWORD HKCU "${ENTRY}" EstimatedSize ${KIBIBYTES}
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveApplication
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\PeerDesk.lnk"
    DeleteRegKey HKCU "Software\Classes\.peerdesk"
    DeleteRegKey HKCU "${FILE_CLASS}"
    DeleteRegKey HKCU "${ENTRY}"
    System::Call "shell32::SHChangeNotify(i ${ASSOCIATIONS_CHANGED}, i 0, p 0, p 0)"
SectionEnd
