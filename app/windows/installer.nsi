; Installs or upgrades gazepen for this user. Drafts, profiles and settings are in
; %LOCALAPPDATA%\gazepen, which is never touched. app/build defines VERSION and OUT.
Target amd64-unicode
Name gazepen
OutFile "${OUT}"
Icon build/gazepen/app.ico
UninstallIcon build/gazepen/app.ico
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor zlib
InstallDir "$LOCALAPPDATA\Programs\gazepen"
BrandingText "gazepen ${VERSION}"

!define CLASSES Software\Classes
!define LISTING Software\Microsoft\Windows\CurrentVersion\Uninstall\gazepen

LicenseText "gazepen is free software. It will be installed for you alone." Install
LicenseData LICENSE
CompletedText "gazepen is installed, and is in the Start menu."
Page license
Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

!macro AddType ENDING TYPE TITLE
    WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "${TITLE}"
    WriteRegStr HKCU "${CLASSES}\${TYPE}\Application" ApplicationName gazepen
    WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "$INSTDIR\gazepenw.exe,0"
    WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" \
        '"$INSTDIR\gazepenw.exe" --from-desktop "%1"'
    WriteRegStr HKCU "${CLASSES}\${ENDING}\OpenWithProgids" "${TYPE}" ""
!macroend

; Windows cannot delete a program that is running, so nothing else goes until both programs have.
!macro RemoveFiles
    retry:
    ClearErrors
    Delete "$INSTDIR\gazepenw.exe"
    IfErrors +2
    Delete "$INSTDIR\gazepen.exe"
    IfErrors 0 +3
    MessageBox MB_RETRYCANCEL "Close gazepen, and then try again." /SD IDCANCEL IDRETRY retry
    Abort
    Delete "$INSTDIR\ucrtbase.dll"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
!macroend

Section
    !insertmacro RemoveFiles
    SetOutPath "$INSTDIR"
    File /r dist/gazepen/*
    WriteUninstaller "$INSTDIR\uninstall.exe"
    SetOutPath "$DOCUMENTS" ; The shortcut starts there.
    CreateShortcut "$SMPROGRAMS\gazepen.lnk" "$INSTDIR\gazepenw.exe" --from-desktop

    !insertmacro AddType .gazepen gazepen.Document "gazepen document"
    !insertmacro AddType .gazepen-study gazepen.Study "gazepen study"
    !insertmacro AddType .pdf gazepen.PDF "PDF document"
    ; PDFs keep their usual program, and get gazepen under "Open with".
    WriteRegStr HKCU "${CLASSES}\.gazepen" "" gazepen.Document
    WriteRegStr HKCU "${CLASSES}\.gazepen-study" "" gazepen.Study
    WriteRegStr HKCU "${LISTING}" DisplayName gazepen
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\gazepenw.exe"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
SectionEnd

Section Uninstall
    !insertmacro RemoveFiles
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\gazepen.lnk"
    DeleteRegKey HKCU "${CLASSES}\.gazepen"
    DeleteRegKey HKCU "${CLASSES}\.gazepen-study"
    DeleteRegValue HKCU "${CLASSES}\.pdf\OpenWithProgids" gazepen.PDF
    DeleteRegKey HKCU "${CLASSES}\gazepen.Document"
    DeleteRegKey HKCU "${CLASSES}\gazepen.Study"
    DeleteRegKey HKCU "${CLASSES}\gazepen.PDF"
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
