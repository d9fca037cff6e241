@echo off
rem Starts HeapQL on Windows.
setlocal

set "HEAPQL_JAVA=java"
if defined JAVA_HOME set "HEAPQL_JAVA=%JAVA_HOME%\bin\java.exe"
set "HEAPQL_LIB=%~dp0..\lib"

rem Some of these options are for later versions of Java only, and Java 17 is told to pass over them.
set "HEAPQL_OPTIONS=-XX:+IgnoreUnrecognizedVMOptions -Xlog:disable -XX:-UsePerfData -XX:MaxRAMPercentage=50"
set "HEAPQL_OPTIONS=%HEAPQL_OPTIONS% --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow"
set "HEAPQL_OPTIONS=%HEAPQL_OPTIONS% -Djdk.console=java.base"

rem JAVA_OPTS may choose another collector.
set "HEAPQL_TUNING=-XX:+UseParallelGC -Xmn48m -XX:InitialRAMPercentage=10"
if defined JAVA_OPTS set "HEAPQL_GIVEN=%JAVA_OPTS:"=% "
if defined JAVA_OPTS if not "%HEAPQL_GIVEN:GC =%"=="%HEAPQL_GIVEN%" set "HEAPQL_TUNING="

rem Output is UTF-8, so the console is set to that until the run ends.
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul') do set "HEAPQL_CODE_PAGE=%%p"
chcp 65001 <nul >nul

"%HEAPQL_JAVA%" %HEAPQL_OPTIONS% %HEAPQL_TUNING% %JAVA_OPTS% -cp "%HEAPQL_LIB%\*;%HEAPQL_LIB%\js\*" dev.heapql.cli.Main %*
set "HEAPQL_EXIT=%ERRORLEVEL%"

chcp %HEAPQL_CODE_PAGE% <nul >nul
exit /b %HEAPQL_EXIT%
