@echo off
rem Runs Starwright from an unpacked release.
setlocal
set "java=java.exe"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
if defined JAVA_HOME (if not exist "%java%" goto missing) else (where /q java.exe || goto missing)

set "lib=%~dp0lib"
set "classes=%LOCALAPPDATA%\starwright%~p0classes.jsa"
set "jars=%lib%\*"
set options="@%lib%\java.options"
if exist "%~dp0spark\java.options" set "jars=%jars%;%~dp0spark\*"
if exist "%~dp0spark\java.options" set options=%options% "@%~dp0spark\java.options"

"%java%" %options% "-XX:SharedArchiveFile=%classes%" "-Dstarwright.classes=%classes%" ^
  "-Dstarwright.lib=%lib%" %JAVA_OPTS% -cp "%jars%" org.starwright.cli.Main %*
exit /b %ERRORLEVEL%

:missing
echo error: Starwright needs Java 17 or later. Install it, or set JAVA_HOME. 1>&2
exit /b 1
