@echo off
rem The `rainbow` command from a clone or a ZIP. Installs what it needs on first use.
setlocal
set "UV_UNMANAGED_INSTALL=%~dp0..\.tools\bin"
set "PATH=%PATH%;%UV_UNMANAGED_INSTALL%"
where /q uv || (
    echo Fetching uv, which installs the rest.
    powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
)
where /q uv || (
    echo uv could not be fetched. Check the internet connection.
    exit /b 1
)
uv sync --quiet --frozen --no-dev --inexact --project "%~dp0.." || exit /b 1
set "RUN_AS_RAINBOW=%~0"
"%~dp0..\.venv\Scripts\rainbow.exe" %*
