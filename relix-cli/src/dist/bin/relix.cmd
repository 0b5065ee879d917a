@echo off
rem Runs the relix command from its unpacked archive.
setlocal EnableExtensions DisableDelayedExpansion
set "ERRORLEVEL="

set "RELIX_JAVA="
if defined JAVA_HOME set "RELIX_JAVA=%JAVA_HOME:"=%"
if defined RELIX_JAVA set "RELIX_JAVA=%RELIX_JAVA%\bin\java.exe"
if not defined RELIX_JAVA for %%j in (java.exe) do set "RELIX_JAVA=%%~$PATH:j"
if not exist "%RELIX_JAVA%" (
  echo relix: cannot find java.exe in JAVA_HOME or on the PATH; the command needs Java 17 or later 1>&2
  exit /b 1
)

rem Only long work repays eager compiling.
set "RELIX_TUNING=-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=20"
if "%~1"=="run" set "RELIX_TUNING="
if "%~1"=="check" set "RELIX_TUNING="

rem Windows Terminal obeys escape codes, and the older console may print them.
if not defined TERM if not defined WT_SESSION set "TERM=dumb"

rem The output is UTF-8, so the console is set to that meanwhile. chcp is kept from reading standard input.
set "RELIX_PAGE="
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul 2^>nul') do set "RELIX_PAGE=%%p"
if defined RELIX_PAGE chcp 65001 <nul >nul 2>nul

set "RELIX_ADDED="
if defined RELIX_CLASSPATH set "RELIX_ADDED=;%RELIX_CLASSPATH%"

"%RELIX_JAVA%" -Xlog:disable -XX:-UsePerfData --enable-native-access=ALL-UNNAMED %RELIX_TUNING% %JAVA_OPTS% -cp "%~dp0..\lib\*;%~dp0..\lib\drivers\*%RELIX_ADDED%" com.darkcollective.relix.cli.Main %*
set "RELIX_STATUS=%ERRORLEVEL%"

if defined RELIX_PAGE chcp %RELIX_PAGE% <nul >nul 2>nul
exit /b %RELIX_STATUS%
