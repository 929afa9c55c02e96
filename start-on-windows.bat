@echo off
rem Double-click this to start a game night.
if not exist "%~dp0scripts\rainbow.bat" (
    echo Right-click the ZIP and choose Extract All. Then double-click this file in the new folder.
    pause
    exit /b 1
)
echo Starting Rainbow. The first time takes a few minutes. Closing this window stops it.
call "%~dp0scripts\rainbow.bat" serve --lan --open %*
if errorlevel 1 pause
